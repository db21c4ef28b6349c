// What the handout and its answers share. Only `maths` evaluates a string, and only our own.

#import "spoken.typ": spoken

#let given = json("given.json")
#let words = given.words
#let colour(role) = rgb(given.colours.at(role))
#let quiet(body, size: 9.5pt) = text(fill: colour("muted"), size: size, body)
#let hairline = 0.5pt + colour("residual")
#let steps = ("means", "covariance", "eigenvalues", "eigenvector", "scores", "share")

#let voiced(formula) = math.equation(formula.body, alt: spoken(formula.body, words))
#let maths(source) = {
  let tints = ("pc1", "pc2").map(role => (role, term => text(fill: colour(role), term)))
  let formula = eval(source, mode: "math", scope: tints.to-dict()).body
  text(size: 11.5pt, math.equation(math.display(formula), alt: spoken(formula, words)))
}

#let sheet(kind, body) = {
  set document(title: given.title + ": " + kind, date: none)
  // Without calt, the font would turn a user's "-->" into an arrow.
  set text(font: given.fonts, size: 10pt, fill: colour("ink"), lang: given.language, features: (calt: 0))
  set page(paper: given.paper, margin: (x: 2cm, top: 1.7cm, bottom: 2cm), footer: grid(
    columns: (1fr, auto),
    column-gutter: 1cm,
    quiet(size: 8pt, (given.title, kind, given.credit).filter(part => part != "").join("  ·  ")),
    quiet(size: 8pt, context counter(page).display("1 / 1", both: true)),
  ))
  set math.mat(delim: "[", align: right, column-gap: 0.8em)
  set math.vec(delim: "[")
  show heading: set block(above: 1.5em, below: 0.7em)
  show heading.where(level: 1): set text(size: 15pt)
  show heading.where(level: 2): set text(size: 11.5pt)

  grid(
    columns: (1fr, auto),
    column-gutter: 0.5cm,
    {
      quiet(strong(upper(kind)))
      show title: set text(size: 23pt)
      show title: set block(above: 0.9em)
      title(given.title)
    },
    if given.logo { image("logo.png", width: 3.4cm, height: 1.4cm, fit: "contain", alt: words.logo) },
  )
  body
}

#let asked = counter("question")
// An address, or a column's name, may be longer than a line.
#let breakable-words(body) = {
  show regex("[!-\u{52f}]{24,}"): long => long.text.clusters().chunks(8).map(array.join).join(sym.zws)
  body
}
#let numbered(mark, body, indent: 2em) = breakable-words(grid(columns: (indent, 1fr), strong(mark), body))
#let question(each) = {
  asked.step()
  let lead = if each.prediction { words.prediction + " " }
  block(sticky: true, numbered(context asked.display("1."), [#lead#strong(each.ask)]))
}
// On one page, unless it would take most of one.
#let together(above: 1.2em, body) = block(above: above, layout(room => block(
  breakable: measure(body, width: room.width).height > room.height / 2,
  body,
)))
#let letter(place) = numbering("A", place + 1)

// The pencil problem's table, blank without a solution.
#let worksheet(solution: none) = {
  let blank(count) = ([],) * count
  let rows = given.problem.names.zip(given.problem.points).enumerate().map(((row, (name, point))) => (
    strong(name),
    ..point,
    ..if solution == none { blank(6) } else { solution.cells.at(row) },
  ))
  table(
    columns: (auto,) + (1fr,) * 7 + (auto,),
    rows: 1cm,
    align: center + horizon,
    stroke: hairline,
    table.header(
      words.point,
      ..($x$, $y$, $tilde(x)$, $tilde(y)$, $tilde(x)^2$, $tilde(x) tilde(y)$, $tilde(y)^2$).map(voiced),
      words.score,
    ),
    ..rows.flatten(),
    words.sum,
    ..if solution == none { blank(8) } else { solution.sums.map(strong) },
  )
}

// Squared paper round the origin, with the solution drawn on it if there is one.
#let squares(solution: none, reach: 9, side: 7cm) = box(width: side, height: side, {
  let at(x, y) = ((reach + x) * side / (2 * reach), (reach - y) * side / (2 * reach))
  let segment(a, b, stroke) = place(top + left, line(start: at(..a), end: at(..b), stroke: stroke))
  let put(point, body, dx: 0pt, dy: 0pt) = {
    let (x, y) = at(..point)
    place(top + left, dx: x + dx - 1em, dy: y + dy - 1em, box(width: 2em, height: 2em, align(center + horizon, body)))
  }
  for k in range(-reach, reach + 1) {
    let stroke = if k == 0 { 0.8pt + colour("muted") } else { 0.3pt + luma(195) }
    segment((k, -reach), (k, reach), stroke)
    segment((-reach, k), (reach, k), stroke)
  }
  for k in (-5, 5) {
    put((k, 0), quiet(size: 7pt, str(k)), dy: 6pt)
    put((0, k), quiet(size: 7pt, str(k)), dx: -7pt)
  }
  put((reach, 0), voiced($tilde(x)$), dx: -6pt, dy: -7pt)
  put((0, reach), voiced($tilde(y)$), dx: 7pt, dy: 7pt)
  if solution != none {
    let along(distance) = solution.unit.map(weight => weight * distance)
    let end = reach / calc.max(..solution.unit.map(calc.abs))
    segment(along(-end), along(end), 1.2pt + colour("pc1"))
    for (name, point) in given.problem.names.zip(solution.centred) {
      let score = point.zip(solution.unit).map(((a, b)) => a * b).sum()
      segment(point, along(score), 0.8pt + colour("residual"))
      put(point, circle(radius: 2.5pt, fill: colour("points")))
      put(point, text(size: 8.5pt, fill: colour("points"), strong(name)), dx: 6pt, dy: -6pt)
    }
  }
})

#let statement(solution: none) = {
  heading(words.problem)
  par(words.problem_ask)
  let plot = figure(squares(solution: solution), alt: if solution == none { words.squares } else { words.squares_solved })
  grid(columns: (1fr, auto), column-gutter: 0.5cm, worksheet(solution: solution), plot)
}

#let step(place) = numbered(numbering("a)", place + 1), words.at("step_" + steps.at(place)))
