// Draws the blocks of layout.py. `remember/blocks.html` and `paper.css` draw the same ones for the browser.
#let sheet = json(bytes(sys.inputs.sheet))
#let portrait = bytes(json(bytes(sys.inputs.portrait)))
#let accent = rgb(sheet.colour)
#let tint = accent.lighten(91%)
#let muted = rgb("#5a5460")
#let ruled = 0.4pt + rgb("#b9b3bd")
#let frame = 0.7pt + accent
#let gap = 3mm
#let line-height = 5.6mm

#set document(title: sheet.title + " · " + sheet.game_title, date: none)
#set text(font: "Libertinus Serif", size: 9.5pt, fill: rgb("#211c28"), lang: sheet.language)
#set par(leading: 0.45em, spacing: 0.7em)
#set block(spacing: gap)
#set page(paper: "a4", margin: (x: 12mm, top: 11mm, bottom: 14mm), footer: context {
  set text(7pt, muted)
  grid(columns: (1fr, auto), column-gutter: gap, sheet.credit, [#sheet.title · #counter(page).display("1 / 1", both: true)])
})
// A word too long for its cell may break every few letters. A zero-width space would spoil copying and searching.
#show regex("\S{19,}"): word => word.text.clusters().chunks(9).map(array.join).join(box())
#show heading: it => block(sticky: true, below: 1.3mm, text(10.5pt, accent, weight: "bold", smallcaps(it.body)))

#let strut = box(height: 0.66em)
#let filled(value) = value != ""
#let small(body) = text(7.5pt, muted, [#body])
#let titled(title) = if filled(title) { heading(title) }
#let at-least(height, body, to: horizon) = grid(columns: (0pt, 1fr), align: to, block(height: height), body)

// Kept on one page unless it is tall, since what cannot break would run off the paper.
#let whole(body, ..look) = layout(room => block(breakable: measure(body, width: room.width).height > 85mm, ..look, body))

#let blank(field, size: 10.5pt) = grid.cell(
  stroke: (bottom: ruled),
  inset: (bottom: 1.1mm),
  align: bottom,
  at-least(size * 1.35, to: bottom, [#small(field.label) #h(1mm) #text(size, [#field.value])]),
)

#let blanks(fields) = grid(columns: fields.map(each => each.share * 1fr), column-gutter: gap, ..fields.map(blank))

#let figures(it) = block(breakable: false, {
  titled(it.title)
  grid(columns: (1fr,) * it.figures.len(), column-gutter: 1.4mm, ..it.figures.map(each => block(
    width: 100%, height: if it.strong { 16.5mm } else { 14.5mm }, radius: 1.6mm, clip: true,
    stroke: if it.strong { frame } else { 0.5pt + muted },
    grid(
      columns: 1fr, rows: (4.4mm, 1fr, auto), align: center + horizon,
      fill: (_, y) => if y == 0 { if it.strong { accent } else { tint } },
      text(7.6pt, weight: "bold", fill: if it.strong { white } else { accent }, each.label),
      text(if it.strong { 19pt } else if str(each.value).len() > 9 { 10pt } else { 14pt }, weight: "bold", [#each.value]),
      if filled(each.note) { pad(bottom: 1.1mm, text(6.8pt, muted, each.note)) } else { [] },
    ),
  )))
})

#let track(it) = block(breakable: false, grid(
  columns: (13mm, ..it.stretches.map(each => each.marks.len() * 1fr)),
  column-gutter: 1.4mm, row-gutter: 0.9mm, align: center + horizon,
  grid.cell(align: left + horizon, text(accent, weight: "bold", it.label)),
  ..it.stretches.map(each => block(stroke: 0.5pt + muted, radius: 1.2mm, clip: true, grid(
    columns: (1fr,) * each.marks.len(), rows: 5.2mm, align: center + horizon,
    stroke: (x, _) => if x > 0 { (left: ruled) },
    ..each.marks.map(mark => if mark == it.at {
      box(width: 100% - 1mm, height: 4.3mm, radius: 2.2mm, stroke: 1.3pt + accent, fill: tint, strong[#mark])
    } else { [#mark] }),
  ))),
  [], ..it.stretches.map(each => text(6.8pt, muted, each.label)),
))

#let boxes(count, ticked) = range(count).map(index => box(
  width: 2.9mm, height: 2.9mm, baseline: 0.5mm, radius: 0.5mm, stroke: 0.5pt + muted, inset: 0.55mm,
  if index < ticked { block(width: 100%, height: 100%, fill: accent) },
)).join([ ])

#let cell(it) = {
  if it.strong { strong[#it.text] } else { [#it.text] }
  if it.boxes > 0 { [ ] + boxes(it.boxes, it.ticked) }
  if filled(it.note) { [ ] + small(it.note) }
}

#let tabular(it) = whole({
  titled(it.title)
  set text(size: if it.reference { 8.3pt } else { 9.3pt })
  table(
    columns: it.columns.map(each => if each.share > 0 { each.share * 1% } else { 1fr }),
    align: (x, _) => horizon + if it.columns.at(x).share > 0 { center } else { left },
    inset: (x: 1.1mm, y: if it.reference { 1.05mm } else { 1.7mm }),
    stroke: (x, y) => (bottom: ruled, left: if x > 0 and y > 0 { ruled }),
    fill: (_, y) => if y == 0 { tint },
    table.header(..it.columns.map(each => table.cell(inset: (x: 0.6mm, y: 1.2mm), text(7.4pt, accent, weight: "bold", each.label)))),
    // The strut gives an empty row the height of a written one.
    ..it.rows.flatten().map(each => table.cell(breakable: (str(each.text) + each.note).len() > 600 or "\n" in each.note, strut + cell(each))),
  )
})

#let square(it) = {
  let entry(each, colour) = (text(8.5pt, colour, strut + each.name), text(8.5pt, colour, weight: "bold", [#each.value]))
  let written = it.assets.len()
  grid(
    columns: (12.5mm, 1fr), fill: (x, _) => if x == 0 { tint },
    grid.cell(align: center + horizon, stack(
      spacing: 1.9mm, small(it.above), box(height: 4mm, text(17pt, weight: "bold", [#it.score])), small(it.below),
    )),
    pad(x: 1.4mm, top: 0.3mm, grid(
      columns: (1fr, 5mm), inset: (y: 1.2mm), align: (left + horizon, right + horizon),
      stroke: (_, y) => if y > 1 and y <= written { (top: ruled) } else if y > written { (top: (paint: muted, thickness: 0.5pt, dash: "dashed")) },
      grid.cell(colspan: 2, text(9pt, accent, weight: "bold", it.name)),
      ..it.assets.map(each => entry(each, black)).flatten(),
      ..it.troubles.map(each => entry(each, rgb("#a3231b")).map(emph)).flatten(),
    )),
  )
}

#let squares(it) = {
  block(below: 1.2mm, sticky: true, grid(columns: (1fr,) * it.heads.len(), align: center, ..it.heads.map(each => text(10pt, accent, weight: "bold", smallcaps(each)))))
  for band in it.bands {
    block(spacing: 1.2mm, whole(stroke: frame, radius: 1.4mm, clip: true, grid(
      columns: (1fr,) * band.squares.len(),
      stroke: (x, y) => if x > 0 { (left: frame) },
      grid.cell(colspan: band.squares.len(), fill: accent, inset: (x: 2mm, y: 1mm), text(8.3pt, white, weight: "bold", band.title)),
      ..band.squares.map(square),
    )))
  }
}

#let ruling(lines) = if lines > 0 { grid(columns: 1fr, rows: (line-height,) * lines, stroke: (bottom: ruled), ..([],) * lines) }

#let writing(it) = whole({
  titled(it.title)
  if filled(it.text) { block(below: 1mm, it.text) }
  ruling(it.lines)
})

#let reminder(it) = block(breakable: false, width: 100%, fill: tint, radius: 1.6mm, inset: 2.6mm, {
  titled(it.title)
  set text(8.3pt)
  for rule in it.rules { par[#text(accent, weight: "bold", rule.name + ".") #rule.value] }
})

#let draw(blocks) = for it in blocks {
  if it.kind == "beside" {
    grid(columns: it.stacks.map(each => each.share * 1fr), column-gutter: 4mm, ..it.stacks.map(each => draw(each.blocks)))
  } else {
    (figures: figures, track: track, table: tabular, grid: squares, writing: writing, reminder: reminder).at(it.kind)(it)
  }
}

#let head = {
  grid(
    columns: (17mm, 1fr), column-gutter: 4mm, align: horizon,
    image(bytes(sys.inputs.emblem), width: 100%, alt: sheet.game_title),
    {
      grid(
        columns: (auto, 1fr), column-gutter: gap, align: (bottom, bottom + right),
        text(13pt, accent, weight: "bold", smallcaps(sheet.game_title)),
        small((sheet.variant, sheet.table).filter(filled).join(" · ")),
      )
      v(-1.5mm)
      grid(columns: (5fr, 2fr), column-gutter: gap, blank(sheet.name, size: if sheet.name.value.clusters().len() > 24 { 13pt } else { 21pt }), blank(sheet.player))
    },
  )
  for row in sheet.heading { block(spacing: 2.2mm, blanks(row)) }
}

#if portrait.len() == 0 { head } else {
  let face = image(portrait, width: 25mm, height: 25mm, fit: "cover", alt: sheet.title)
  grid(columns: (1fr, auto), column-gutter: 4mm, head, block(stroke: frame, radius: 1.6mm, clip: true, face))
}
#v(1mm)
#draw(sheet.blocks)
// Every sheet ends with room to write, whose lines run on to the foot of the page.
#v(-gap)
#block(height: 1fr, layout(room => ruling(calc.floor(room.height / line-height))))
