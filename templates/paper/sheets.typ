// Any number of characters, each by its own game's sheet.typ.
#import "parts.typ": data, pages

#set document(title: data.characters.first().name)
#for c in data.characters {
  import (c.game + ".typ"): sheet
  pages(c.name, c.credit, sheet(c))
}
