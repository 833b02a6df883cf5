#import "parts.typ": *

#let figure-of(places) = {
  let fills = (minor: "#ddd", serious: "#aaa", major: "#666")
  let shades = places.map(place => "#" + place.id + "{fill:" + fills.at(place.wound, default: "#fff") + "}")
  let style = "<style>path{stroke:#000;stroke-width:1.3;stroke-linejoin:round}" + shades.join() + "</style>"
  image(bytes(read("d100/figure.svg").replace("<path", style + "<path", count: 1)), width: 100%)
}

#let location(c, place) = block(width: 100%, breakable: false, stroke: rule, radius: 1mm, inset: 1.3mm, {
  set block(spacing: 1.5mm)
  let worn = c.sheet.armour.at(place.id, default: 0)
  let natural = c.sheet.natural_armour.at(place.id, default: 0)
  block[#strong(typed(place.name)) #h(1fr) #box(text(8pt, place.span))]
  if place.wound != "none" { block(caption(place.wound + " wound")) }
  block[
    #caption[AP] #shown(c, place.armour) #h(1fr) #caption[HP]
    #strong(shown(c, if place.current != place.maximum { str(place.current) + "/" } + starred(place.maximum, place)))
    #if c.blank { h(3mm) }
  ]
  if place.armour > 0 {
    block(text(7.5pt, style: "italic", dotted(if worn > 0 { str(worn) + " worn" }, if natural > 0 { str(natural) + " natural" })))
  }
  block(boxes(if c.blank { 9 } else { place.maximum }, place.maximum - place.current, limit: 20, size: 2.7mm))
})

#let body(c) = {
  heading-bar("Hit locations")
  v(2mm)
  let places = c.stats.places
  if c.stats.humanoid {
    let at(id) = location(c, places.find(place => place.id == id))
    grid(
      columns: (1fr, 26mm, 1fr), gutter: 1.5mm, align: (left, horizon, left),
      at("head"), grid.cell(rowspan: 4, figure-of(places)), at("chest"),
      at("right_arm"), at("left_arm"),
      text(7.5pt)[*Serious* at 0 or less. \ *Major* at minus the maximum.], at("abdomen"),
      at("right_leg"), at("left_leg"),
    )
  } else {
    grid(columns: (1fr, 1fr, 1fr), gutter: 1.5mm, ..places.rev().map(location.with(c)))
  }
}

#let sheet(c) = {
  let (sheet, stats) = c
  masthead(c, (
    ..if sheet.at("species", default: "") != "" { (("Species", sheet.species),) },
    ("Culture", sheet.culture), ("Career", sheet.career), ("Age", sheet.age), ("Height, m", sheet.height),
    ("Experience Rolls", sheet.experience_rolls),
  ))
  plaques(c, stats.scores, label: stat => stat.key)
  plaques(c, stats.attributes, size: 12pt)

  let standard = stats.standard.map(row => (with-note(row.name, row.note), strong(shown(c, starred(row.text, row)))))
  let half = calc.ceil(standard.len() / 2)
  grid(columns: (98mm, 1fr), column-gutter: 6mm, body(c), listing(
    c, "Skills", (1fr, 9mm, 3mm, 1fr, 9mm), align: (left, right, left, left, right), spare: 0, blank: 0, pad: 1.6mm,
    range(half).map(n => (standard.at(n), "", standard.at(n + half, default: ("", "")))),
  ))

  grid(
    columns: (1fr, 1fr, 2.2fr), gutter: 4mm, align: bottom,
    ..stats.pools.zip((5, 4, 18)).map(((each, spare)) => pool(c, each, spare: spare)),
  )
  grid(
    columns: (2fr, 2.2fr), gutter: 4mm, align: bottom,
    entry("Fatigue", if c.marks { with-note(stats.fatigue, stats.fatigue_effects) } else { hide[0] }), conditions(c),
  )
  notices(c)
  weapons(c)
  side-by-side(
    {
      checks(c, "Combat Styles", stats.styles, spare: 1, blank: 3)
      checks(c, "Passions", stats.passions, spare: 1, blank: 4)
    },
    checks(c, "Professional skills", stats.professional, spare: 3, blank: 9),
    named(c, "Spells and powers", stats.spells + stats.powers, spare: 3, blank: 9),
  )

  pagebreak(weak: true)
  plaques(c, stats.movement, size: 12pt)
  if stats.traits.len() > 0 { named(c, "Creature traits", stats.traits, spare: 1, blank: 0) }
  belongings(c, elsewhere: ("species", "culture", "career", "age", "height"))
}
