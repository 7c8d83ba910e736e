// The look of every printed page. `typesetting.py` defines `facts` before this, and adds the pages.

#let grey(colour) = if facts.plain { black } else { rgb(colour) }
#let ink = grey("#1d232b")
#let muted = grey("#575e68")
#let accent = grey("#0d6a5f")
#let wash = if facts.plain { none } else { rgb("#eef5f2") }
#let display = ("Bricolage Grotesque", ..facts.fallbacks)

#set document(title: facts.game + ": " + facts.document, date: none)
#set text(font: ("Inter", ..facts.fallbacks), fallback: false, size: 9pt, fill: ink, lang: "en")
#set par(leading: 0.62em, spacing: 0.95em)

#let ruler = box(width: 100mm, height: 3mm, {
  place(bottom, line(length: 100mm, stroke: 0.25mm))
  for mm in range(101) {
    let length = if calc.rem(mm, 10) == 0 { 3mm } else if calc.rem(mm, 5) == 0 { 2mm } else { 1mm }
    place(bottom, dx: mm * 1mm, line(angle: 90deg, length: length, stroke: 0.12mm))
  }
})

// The heading, the ruler and the credit, which every sheet carries.
#let frame(title) = context {
  let across = page.width - 2 * facts.side
  set text(size: 7pt, fill: muted)
  set align(left)
  place(top + left, dx: facts.side, dy: 8mm, block(width: across, height: 7mm, grid(
    columns: (auto, 1fr),
    column-gutter: 5mm,
    align: (left, right),
    text(size: 9pt, fill: ink)[#text(font: display, weight: "bold", facts.game)#h(2mm)#title],
    [#facts.variant · sheet #counter(page).display("1 of 1", both: true)],
  )))
  place(top + left, dx: facts.side, dy: page.height - 22mm, block(width: across, {
    [#ruler#h(3mm)*100 mm.* If not, print at actual size.#h(1fr)#facts.origin]
    block(above: 2.2mm, text(size: 6.5pt, facts.credit))
  }))
}

#let paper(width, height, title, ..more) = page.with(
  width: width,
  height: height,
  margin: (x: facts.side, top: facts.top, bottom: facts.foot),
  foreground: frame(title),
  ..more,
)

#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)

// The largest size, up to `size`, at which the body fits a box.
#let fitted(width, height, size, body, whole: ()) = context {
  let at(size) = text(size: size, body)
  let size = size
  while (
    measure(at(size), width: width).height > height
      or whole.any(word => measure(text(size: size, word)).width > width)
  ) { size *= 0.96 }
  at(size)
}

#let writing(words, x, y, width, height, size, heading) = {
  set text(font: display, weight: "bold") if heading
  set par(leading: 0.45em)
  let body = fitted(width, height, size, words, whole: words.split(" "))
  let side = if heading { center } else { left }
  let inside = align(side + horizon, body)
  place(dx: x, dy: y, block(width: width, height: height, clip: true, outset: 2mm, inside))
}

#let sheet(svg, width, height, bleed, writings) = align(center, block(width: width, height: height, {
  set align(left)
  place(dx: -bleed, dy: -bleed, picture(svg, width: width + 2 * bleed, height: height + 2 * bleed))
  for each in writings { writing(..each) }
}))

#let illustration(svg, width, caption) = block(breakable: false, width: 100%, above: 1.2em, below: 1.2em, {
  set align(center)
  layout(room => box(radius: 1.5mm, clip: true, picture(svg, width: calc.min(width, room.width))))
  block(above: 0.7em, text(size: 0.88em, fill: muted, caption))
})

#let ruling(body) = block(
  width: 100%,
  fill: wash,
  stroke: (left: 0.6mm + accent),
  inset: (x: 2.5mm, y: 2mm),
  breakable: false,
  text(size: 0.92em, body),
)

// The `widest` column takes the room that is left. With none, all are alike.
// Where that would leave it under two fifths, the other long columns wrap, except the first.
#let listing(heads, widest, ..cells) = {
  set text(size: 0.92em)
  let rows = (heads.map(strong), ..cells.pos().chunks(heads.len()))
  block(width: 100%, breakable: cells.pos().len() > 24, layout(room => {
    let wanted = range(heads.len()).map(column => {
      if column == widest { return 0pt }
      calc.max(..rows.map(row => measure(row.at(column)).width)) + 0.9em.to-absolute()
    })
    let cramped = wanted.sum() > 0.6 * room.width
    table(
      columns: wanted.enumerate().map(((column, width)) => {
        if widest in (column, none) { 1fr }
        else if cramped and column > 0 and width > 0.18 * room.width { 0.18 * room.width }
        else { auto }
      }),
      align: left + horizon,
      inset: (x: 0.45em, y: 0.5em),
      stroke: (_, y) => (bottom: if y == 0 { 0.3mm + ink } else { 0.1mm + luma(170) }),
      table.header(..heads.map(strong)),
      ..cells.pos().map(table.cell.with(breakable: false)),
    )
  }))
}

#show heading: set text(font: display, weight: "bold", fill: accent)
#show heading: set block(above: 1.25em, below: 0.65em)
#show heading.where(level: 1): set text(size: 3em / 1.4, fill: ink)
#show heading.where(level: 2): set text(size: 1.25em)
#show heading.where(level: 3): set text(size: 1.15em, fill: ink)
#show raw: set text(font: "DejaVu Sans Mono", size: 1.1em)
