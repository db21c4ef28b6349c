#import "style.typ": *

#let most-columns = 7

// A rule parts the items of one component from those of the next.
#let part(given, places) = table(
  columns: (1fr,) + (1.35cm,) * places.len() + (auto,),
  align: (x, _) => (if x == 0 { start } else { right }) + horizon,
  inset: (x: 3pt, y: 4pt),
  stroke: none,
  table.header(
    ..(words.item, ..places.map(k => given.components.at(k)), words.communality).map(strong),
  ),
  ..for (place, row) in given.rows.enumerate() {
    if place == 0 or row.home != given.rows.at(place - 1).home { (table.hline(stroke: hairline),) }
    let cells = places.map(k => row.cells.at(k)).map(((number, salient)) => {
      if salient { strong(number) } else { quiet(size: 9pt, number) }
    })
    (table.cell(breakable: false, breakable-words(row.item)), ..cells, row.communality)
  },
  table.hline(stroke: hairline),
  words.share_of_variance, ..places.map(k => given.shares.at(k)), [],
)

#let loadings(given) = together(above: 1.5em, {
  heading(level: 2, words.loadings)
  block(sticky: true, quiet({
    [#words.loadings_note #given.salient.]
    if given.listed != none [ #words.loadings_of_some #given.listed.]
  }))
  set text(size: 9pt, number-width: "tabular")
  for places in range(given.components.len()).chunks(most-columns) { part(given, places) }
})
