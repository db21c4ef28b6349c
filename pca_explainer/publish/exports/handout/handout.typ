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

#let asking(each) = {
  let choices = pad(left: 2em, top: 2pt, for (place, choice) in each.choices.enumerate() {
    block(spacing: 1em, numbered(letter(place), choice, indent: 1.5em))
  })
  let (width, gutter) = (10.4cm, 0.4cm)
  question(each)
  // Choices that would run far below the picture go under it, and have the whole width.
  layout(room => if measure(choices, width: room.width - width - gutter).height < 6cm {
    grid(columns: (1fr, width), column-gutter: gutter, choices, picture(each.picture))
  } else {
    align(center, block(width: width, sticky: true, picture(each.picture)))
    choices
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
