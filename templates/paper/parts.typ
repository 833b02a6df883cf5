// The parts that every game's sheet is built from. `c` is one character, as sheets.transfer.pdf
// hands it over. Users' text arrives in strings, which typst never reads as markup.

#let data = json(bytes(sys.inputs.data))
#let hair = 0.4pt + luma(150)
#let rule = 0.8pt + black
#let shade = luma(236)

// Text that may have been typed by anyone: a word too long for its line can break anywhere.
#let typed(value) = {
  let text = str(value)
  if text.contains(regex("\S{22,}")) {
    show regex("\S{22,}"): word => word.text.clusters().map(box).join()
    text
  } else { text }
}

// A list such as "STR 12, CON 9", in which a short term stays on one line.
#let itemised(body) = body.split(", ").map(term => if term.len() < 32 { box(typed(term)) } else { typed(term) }).join(", ")
#let shown(c, value) = if c.blank { hide[0] } else { typed(value) }
// An asterisk marks a number that has a modifier or an override.
#let starred(value, stat) = str(value) + if stat.adjusted { "*" }
#let dotted(..parts) = parts.pos().filter(part => part not in (none, "")).join(" · ", default: "")
#let caption(body) = text(7pt, tracking: 0.3pt, upper(body))

#let shortened(text, maximum) = {
  let letters = text.clusters()
  if letters.len() > maximum { letters.slice(0, maximum).join() + "…" } else { text }
}

// Pages with a name and a number on each, and at least 10 mm of clear margin.
#let pages(name, credit, body) = {
  set text(font: "Libertinus Serif", size: 9.5pt, number-type: "lining")
  set par(leading: 0.5em, spacing: 0.7em)
  set block(spacing: 3mm)
  set page(
    paper: data.paper,
    margin: (x: 12mm, top: 12mm, bottom: 23mm),
    footer-descent: 2mm,
    footer: context {
      set text(6.5pt)
      set par(leading: 0.35em)
      grid(
        columns: (2fr, 3fr, auto), column-gutter: 4mm, stroke: (top: hair), inset: (top: 1.2mm),
        strong(typed(shortened(name, 60))), credit, [Page #counter(page).display()],
      )
    },
  )
  counter(page).update(data.at("first_page", default: 1))
  body
}

#let heading-bar(title) = block(
  width: 100%, sticky: true, below: 0pt, stroke: (bottom: 1.2pt), inset: (bottom: 1.2mm, top: 1mm),
  text(11pt, weight: "bold", smallcaps(title)),
)

// A value to read, above its label.
#let entry(label, value, breakable: false) = block(width: 100%, breakable: breakable, stack(
  block(width: 100%, stroke: (bottom: hair), inset: (y: 1mm), value), v(0.8mm), caption(label),
))

// How the character is doing, such as "Dead". A clean sheet leaves that to the pencil.
#let standing(c) = if c.marks {
  let condition = c.stats.vitals.condition
  let width = if condition.len() > 40 { 60mm } else { auto }
  pad(left: 4mm, block(width: width, text(weight: "bold", typed(condition))))
}

// The top of a sheet. `facts` are pairs of a label and a value.
#let masthead(c, facts) = {
  let portrait = if c.portrait != "" {
    let svg = ("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image width='1' height='1' "
      + "preserveAspectRatio='xMidYMid slice' href='data:image/jpeg;base64," + c.portrait + "'/></svg>")
    (box(stroke: rule, radius: 2mm, clip: true, image(bytes(svg), width: 21mm)),)
  } else { () }
  let size = if c.name.len() > 40 { 12pt } else { 21pt }
  grid(
    columns: portrait.map(_ => auto) + (1fr,), column-gutter: 4mm,
    ..portrait,
    {
      grid(
        columns: (1fr, auto, auto), align: bottom, stroke: (bottom: 1.6pt), inset: (bottom: 2mm),
        text(size, weight: "bold", shown(c, c.name)), standing(c), pad(left: 4mm, text(14pt, style: "italic", c.game_name)),
      )
      v(-1.5mm)
      grid(columns: facts.map(_ => 1fr), column-gutter: 4mm, ..facts.map(((label, value)) => {
        entry(label, if value in (none, "") { hide[0] } else { shown(c, value) })
      }))
    },
  )
}

// A row of framed numbers.
#let plaques(c, stats, size: 15pt, label: stat => stat.label) = block(breakable: false, grid(
  columns: stats.map(_ => 1fr), column-gutter: 1.5mm, align: center + horizon,
  stroke: (_, y) => (x: rule, top: if y == 0 { rule }, bottom: if y == 1 { rule }),
  fill: (_, y) => if y == 0 { shade }, inset: (x: 0.6mm, y: 1.3mm),
  ..stats.map(stat => text(7.5pt, weight: "bold", typed(label(stat)))),
  ..stats.map(stat => text(size, weight: "bold", shown(c, starred(stat.text, stat)))),
))

#let square(mark: none, size: 3.2mm, round: false) = box(
  width: size, height: size, baseline: 15%, radius: if round { 50% } else { 0.4mm },
  stroke: if mark == "unused" { hair } else { 0.6pt },
  {
    if mark in ("slash", "cross") { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.9pt)) }
    if mark == "cross" { place(line(start: (0%, 0%), end: (100%, 100%), stroke: 0.9pt)) }
    if mark == "unused" { place(line(start: (0%, 50%), end: (100%, 50%), stroke: 0.6pt)) }
  },
)

// Boxes to mark in pencil, in fives. Past `limit` there is a line to write on instead.
#let boxes(count, marked, limit: 60, ..style) = if count > limit {
  [#if marked > 0 { str(marked) } #box(width: 1fr, stroke: (bottom: hair))]
} else {
  range(count).map(n => {
    square(mark: if n < marked { "cross" }, ..style)
    h(if calc.rem(n, 5) == 4 { 1.5mm } else { 0.5mm }, weak: true)
  }).join()
}

#let pool(c, pool, spare: 6) = entry(
  pool.label + if not c.blank { ": " + if pool.current != pool.maximum { str(pool.current) + " of " } + starred(pool.maximum, pool) },
  if c.blank { boxes(spare, 0, round: true) } else {
    boxes(pool.maximum, pool.maximum - pool.current, limit: 30, round: true) + hide[0]
  },
)

// A list with spare lines. Its head repeats on a new page, and no row is split.
#let listing(c, title, columns, rows, heads: (), spare: 2, blank: 6, align: left, pad: 1.25mm) = {
  let rows = if c.blank and blank > 0 { () } else { rows }
  let lines = if c.blank { blank } else { spare }
  let cell = table.cell.with(breakable: false)
  table(
    columns: columns, inset: (x: 0.8mm, y: pad), align: align,
    stroke: (_, y) => (bottom: if y == 0 { 1.2pt } else { hair }),
    table.header(
      text(11pt, weight: "bold", smallcaps(title)),
      ..range(columns.len() - 1).map(n => table.cell(align: bottom, caption(heads.at(n, default: "")))),
    ),
    ..rows.flatten().map(value => cell(if type(value) == content { value } else { typed(value) })),
    ..range(lines * columns.len()).map(_ => cell(box(height: 3.2mm))),
  )
}

#let with-note(name, note) = [#typed(name)#if note != "" [ #text(8pt, style: "italic", typed(note))]]

#let checks(c, title, rows, ..options) = listing(
  c, title, (1fr, auto), rows.map(row => (with-note(row.name, row.note), strong(starred(row.text, row)))),
  align: (left, right), ..options,
)

#let named(c, title, rows, ..options) = listing(
  c, title, (1fr,), rows.map(row => (with-note(row.name, row.note),)), ..options,
)

#let weapons(c) = listing(
  c, "Weapons", (3fr, 3fr, 2fr, 6fr), heads: ("Skill", "Damage", "Details"), blank: 4,
  spare: if c.stats.attacks.len() > 2 { 1 } else { 2 },
  c.stats.attacks.map(row => (
    row.name, [#strong(starred(if row.bonus == "" { row.skill.text } else { row.bonus }, row.skill)) #text(8pt, typed(row.skill.name))],
    strong(typed(row.damage)), text(8.5pt, typed(row.detail)),
  )),
)

#let side-by-side(..parts) = grid(columns: parts.pos().map(_ => 1fr), column-gutter: 6mm, ..parts)

#let conditions(c) = entry("Conditions", breakable: true, {
  let rows = c.stats.conditions.map(row => with-note(row.name, dotted(row.left, row.effect, row.note)))
  if rows == () { hide[0] } else { rows.join(linebreak()) }
})

// What the character's state means, such as what a wound or a strain does.
#let notices(c) = if not c.blank and c.stats.notices != () {
  let each = c.stats.notices.map(notice => text(weight: if notice.grave { "bold" } else { "regular" }, typed(notice.text)))
  block(width: 100%, stroke: (left: 1.6pt), inset: (left: 2mm, y: 0.6mm), text(8.5pt, each.join(h(3mm, weak: true) + " ")))
}

#let ruled(count) = for _ in range(count) {
  block(width: 100%, height: 6mm, spacing: 0pt, stroke: (bottom: hair))
}

#let prose(c, title, body, lines: 2) = {
  heading-bar(title)
  if body != "" { block(above: 2mm, below: 0pt, typed(body)) }
  ruled(if c.blank { 2 * lines } else { lines })
}

// What every sheet ends with: gear, money, counters, adjustments, and the story.
// `elsewhere` has the keys of the details that the game has printed itself.
#let belongings(c, elsewhere: ()) = {
  let details = c.details.filter(each => each.key not in elsewhere)
  if not c.blank and details != () { entry("Details", typed(dotted(..details.map(each => each.text)))) }
  let counted(title, rows, ..options) = listing(
    c, title, (1fr, auto), align: (left, right), ..options,
    rows.map(row => (with-note(row.name, row.at("detail", default: "")), str(row.quantity))),
  )
  let adjusted = c.stats.stat.values().filter(stat => stat.adjusted)
  side-by-side(counted("Gear", c.sheet.gear, spare: 5, blank: 10), {
    counted("Money", c.sheet.money, spare: 1, blank: 3)
    counted("Counters", c.sheet.counters, blank: 5)
  })
  if adjusted != () {
    listing(c, "* Adjusted", (1fr, 2fr), spare: 0, adjusted.map(stat => (stat.label, stat.why.slice(1).join("; "))))
  }
  prose(c, "Description", c.sheet.description)
  prose(c, "Background", c.sheet.background)
  prose(c, "Notes", c.sheet.notes, lines: 1)
  block(height: 1fr, spacing: 0pt, layout(room => ruled(int(room.height / 6mm))))
}
