#import "parts.typ": *

#let sheet(c) = {
  masthead(c, (("Wax", c.sheet.wax),))
  plaques(c, c.stats.headline)
  belongings(c)
}
