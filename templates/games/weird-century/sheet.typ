#import "parts.typ": *

#let spills = (
  light: "Past the end: reset, add 1 Extensive, and roll 3d6 against Trauma.",
  extensive: "Causes bleeding. Past the end: reset, and add 1 Critical.",
  critical: "Each point calls for a Trauma roll. The last box is death.",
)
#let longest = (light: 36, extensive: 18, critical: 12)

#let sheet(c) = {
  let (sheet, stats) = c
  masthead(c, (("Profession", sheet.profession), ("Experience points", sheet.experience)))
  plaques(c, stats.scores, label: stat => stat.key)
  plaques(c, stats.secondary, size: 12pt)

  listing(c, "Damage", (30mm, 1fr), spare: 0, blank: 0, pad: 1.8mm, align: horizon, stats.tracks.map(track => (
    [#strong(track.name) #h(1fr) #text(12pt, weight: "bold", shown(c, starred(track.maximum, track))) #h(2mm)],
    [
      #boxes(if c.blank { longest.at(track.key) } else { track.maximum }, track.taken, limit: 120, size: 4mm) \
      #text(8pt, style: "italic", spills.at(track.key) + if track.heals != "" { " Heals in " + track.heals + "." })
    ],
  )))
  grid(
    columns: (1fr, 1fr), gutter: 4mm, align: bottom,
    pool(c, stats.focus, spare: 18), pool(c, stats.destiny + (label: "Destiny"), spare: 15),
    entry("Focus below zero, and strain", [
      #boxes(6, -stats.focus.current, round: true) #if stats.strain != "none" { stats.strain }
    ]),
    conditions(c),
  )
  notices(c)
  weapons(c)
  side-by-side(
    listing(
      c, "Abilities", (1fr, 10mm, 10mm), heads: ("Class", "Level"), spare: 4, blank: 13,
      stats.abilities.zip(sheet.abilities).map(((check, row)) => (
        check.name, square(mark: if row.class_ability { "cross" }, size: 2.4mm), strong(starred(check.text, check)),
      )),
    ),
    {
      named(c, "Focus abilities", stats.focus_abilities, blank: 4)
      listing(c, "Difficulty", (1fr, auto), spare: 0, blank: 0, (
        "Very easy", "Easy", "Normal", "Hard", "Very hard", "Extreme",
      ).enumerate(start: 1).map(((dice, name)) => (name, str(dice) + "d6")))
    },
  )
  pagebreak(weak: true)
  if not c.blank {
    entry("Experience", [Abilities are worth #stats.points_spent points, of #stats.points_budget from creation and experience.])
  }
  belongings(c, elsewhere: ("profession",))
}
