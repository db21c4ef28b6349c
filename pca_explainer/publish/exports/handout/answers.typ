#import "style.typ": *
#show: sheet.with(words.answers)

#let explained(choice, why) = if why == "" { choice } else [#choice \ #why]

#let with-questions = given.chapters.filter(chapter => chapter.questions != ())
#if with-questions != () {
  heading(words.questions)
  let every = with-questions.map(chapter => chapter.questions).flatten()
  par(every.enumerate(start: 1).map(((number, each)) => box[#number~#strong(letter(each.answer))]).join(h(1.2em, weak: true) + " "))
}
#for chapter in with-questions {
  heading(level: 2, chapter.title)
  for each in chapter.questions {
    together({
      question(each)
      pad(left: 2em, for (place, choice) in each.choices.enumerate() {
        block(spacing: 1.1em, if place == each.answer {
          numbered(letter(place) + " ✓", explained(strong(choice.text), choice.why), indent: 2.6em)
        } else {
          quiet(size: 9pt, numbered(letter(place), explained(choice.text, choice.why), indent: 26pt))
        })
      })
    })
  }
}

#if given.problem != none {
  if with-questions != () { pagebreak(weak: true) }
  statement(solution: given.solution)
  for (place, name) in steps.enumerate() {
    block(breakable: false, above: 1.3em, {
      step(place)
      pad(left: 2em, {
        for source in given.solution.working.at(name) { block(inset: (y: 3pt), spacing: 0.8em, maths(source)) }
        if name == "eigenvector" { quiet(words.either_sign) }
      })
    })
  }
}
