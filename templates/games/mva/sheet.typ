#import "parts.typ": *

#let marks = (lethal: "cross", non_lethal: "slash", unused: "unused", free: none)

#let health(c) = {
  listing(c, "Health", (20mm, 8mm, 1fr), heads: ("", h(2.8mm) + "C"), spare: 0, blank: 0, pad: 1mm, align: horizon, c.stats.lines.map(line => (
    strong(line.name), line.penalty,
    if line.boxes.len() > 40 [#line.summary] else {
      let boxes = if c.blank { ("free",) * 6 } else { line.boxes }
      boxes.map(box => square(mark: marks.at(box), size: 7.5mm)).join(h(1mm, weak: true))
    },
  )))
  text(8pt)[#square(mark: "cross") lethal #h(2mm) #square(mark: "slash") non-lethal #h(2mm) #square(mark: "unused") unused]
}

#let sheet(c) = {
  let (sheet, stats) = c
  masthead(c, (("Age", sheet.age), ("Height, m", sheet.height), ("Weight, kg", sheet.weight)))
  plaques(c, stats.scores, label: stat => if stat.key != "SIXTH" { stat.key } else if c.blank { " " } else { stat.label })
  plaques(c, stats.derived, size: 12pt)
  side-by-side(health(c), {
    grid(
      columns: (1fr, 1fr), gutter: 4mm,
      entry("Health slots", strong(shown(c, starred(stats.health.maximum, stats.health)))),
      entry("Full health after", if stats.heals == "" { hide[0] } else { stats.heals }),
      grid.cell(colspan: 2, conditions(c)),
      ..if c.options.fear or c.blank {
        (pool(c, stats.toughness, spare: 5), entry("Fear, and Insanity", shown(c, stats.fear + ", " + str(sheet.insanity))))
      },
    )
    named(c, "Armour", stats.wardrobe, blank: 3)
  })
  notices(c)
  weapons(c)
  side-by-side(
    listing(
      c, "Skills", (1fr, auto, 10mm), heads: ("With", "Rank"), spare: 5, blank: 15,
      stats.skills.map(row => (row.name, row.note, strong(starred(row.text, row)))),
    ),
    named(c, "Specials", stats.specials, spare: 4, blank: 15),
  )
  pagebreak(weak: true)
  if not c.blank { entry("Points for the age", dotted(..stats.budgets)) }
  belongings(c, elsewhere: ("sixth_name", "height", "weight"))
}
