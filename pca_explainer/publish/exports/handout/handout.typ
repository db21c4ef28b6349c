#import "style.typ": *
#import "loadings.typ": loadings
#show: sheet.with(words.handout)

#let picture(shown) = image(shown.file, width: 100%, alt: shown.described)

#grid(columns: (auto, 8cm), column-gutter: 0.6em, align: bottom, quiet(words.name), line(length: 100%, stroke: hairline))

#for chapter in given.chapters {
  heading(chapter.title)
  block(sticky: true, below: 1em, quiet(chapter.summary))
  for shown in chapter.pictures {
    block(breakable: false, width: 100%, above: 1.1em, {
      block(below: 0.6em, strong(shown.claim))
      align(center, block(width: 88%, picture(shown)))
    })
  }
  if chapter.formulas != () {
    block(above: 1em, table(
      columns: (1fr, 1fr),
      align: start + horizon,
      inset: (left: 0pt, right: 12pt, y: 7pt),
      stroke: (top: 0.4pt + luma(205), rest: none),
      ..chapter.formulas.map(formula => (formula.claim, block(breakable: false, inset: (y: 3pt), maths(formula.source)))).flatten(),
    ))
  }
  if chapter.loadings != none { loadings(chapter.loadings) }
}

// At the page's whole width, a picture's smallest text is near 8 pt.
#let asking(each) = {
  question(each)
  block(sticky: true, spacing: 0.8em, picture(each.picture))
  pad(left: 2em, for (place, choice) in each.choices.enumerate() {
    block(spacing: 0.9em, numbered(letter(place), choice, indent: 1.5em))
  })
}

#let with-questions = given.chapters.filter(chapter => chapter.questions != ())
#if with-questions != () { heading(words.questions) }
#for chapter in with-questions {
  heading(level: 2, chapter.title)
  for each in chapter.questions { together(above: 1.3em, asking(each)) }
}

#if given.credits != () {
  block(above: 2em, breakable: false, quiet(size: 8pt, {
    [#words.credits #link(given.licence)]
    list(..given.credits.map(((work, address)) => [#work, #link(address)]))
  }))
}

#if given.problem != none {
  pagebreak(weak: true)
  statement()
  // Each step's share of the room to work.
  for (place, room) in (1.2, 2, 3.4, 3.4, 2.4, 1.2).enumerate() {
    block(above: 1.2em, step(place))
    v(room * 1fr)
  }
}
