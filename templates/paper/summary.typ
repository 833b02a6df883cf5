// A whole party on one page. The larger the party, the less is said of each.
#import "parts.typ": *

#set document(title: data.title)
#show: pages.with(data.title, data.credits.join(". "))

#let summary(lines) = {
  block(width: 100%, stroke: (bottom: 1.6pt), inset: (bottom: 2mm), below: 0pt, text(18pt, weight: "bold", typed(data.title)))
  table(
    columns: (1fr, 4fr), inset: (x: 0.8mm, y: 1.6mm), stroke: (_, _) => (bottom: hair),
    ..data.blocks.map(c => (
      [#text(10.5pt, weight: "bold", typed(c.name)) \ #text(8pt)[#typed(c.player) · #c.game_name \ #emph(typed(c.condition))]],
      text(8.5pt, c.lines.slice(0, calc.min(lines, c.lines.len())).map(((heading, body)) => [#strong(heading) #itemised(body)]).join(linebreak())),
    )).flatten().map(table.cell.with(breakable: false)),
  )
}

#layout(room => {
  // Measuring is costly, and a crowd is known not to fit.
  let crowded = data.blocks.len() > 40 or data.first_page > 1
  let fits(lines) = not crowded and measure(summary(lines), width: room.width).height <= room.height
  summary((99, 5, 4, 3, 2, 1).find(lines => lines == 1 or fits(lines)))
})
