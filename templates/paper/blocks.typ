// NPC stat blocks, several to a page.
#import "parts.typ": *

#set document(title: data.title)
#show: pages.with(data.title, data.credits.join(". "))
#set text(8.5pt)

#columns(2, gutter: 6mm, for npc in data.blocks {
  let long = npc.lines.map(line => line.last().len()).sum() + npc.notes.len() > 2500 or npc.notes.split("\n").len() > 20
  block(width: 100%, breakable: long, stroke: (top: 1.6pt, bottom: hair), inset: (y: 2mm), below: 4mm, {
    [#text(13pt, weight: "bold", typed(npc.name)) #h(1fr) #emph(npc.game_name)]
    for (heading, body) in npc.lines {
      par(hanging-indent: 3mm)[#strong(heading) #itemised(body)]
    }
    if npc.notes != "" { par(hanging-indent: 3mm)[#strong[Notes] #typed(npc.notes)] }
    entry("Wounds", box(height: 4mm))
  })
})
