// A formula as a line of words, for its alt text. It is read off the formula, so the two agree.

#let spoken(formula, words) = {
  let accents = ("\u{303}": words.tilde, "\u{302}": words.hat)
  let powers = ("2": words.squared, "⊤": words.transposed)
  let signs = ("←": words.becomes, "⇒": words.so)

  let say(it) = {
    let kind = repr(it.func())
    // A listener cannot see where a fraction's bar or an exponent ends.
    let whole(part) = {
      let said = say(part).trim()
      if said.contains(regex("[ +−/]")) { "(" + said + ")" } else { said }
    }
    let listed(parts) = parts.map(part => say(part).trim()).join(", ")
    let said = if kind in ("text", "symbol") {
      let letters = it.text.replace("\u{fe0e}", "")
      signs.at(letters, default: letters)
    } else if kind == "sequence" {
      it.children.map(say).join(default: "")
    } else if kind == "space" {
      ""
    } else if kind == "h" {
      if it.amount.em >= 1 { ";" } else { "" }
    } else if kind == "frac" {
      ("(", whole(it.num), words.over, whole(it.denom), ")").join(" ")
    } else if kind == "lr" and say(it.body).starts-with("‖") {
      words.length + " (" + say(it.body).replace("‖", "") + ")"
    } else if kind == "attach" {
      let below = if it.has("b") { (words.sub, whole(it.b)) } else { () }
      let above = if it.has("t") { (powers.at(whole(it.t), default: words.power + " " + whole(it.t)),) } else { () }
      (say(it.base), ..below, ..above).join(" ")
    } else if kind == "accent" {
      say(it.base) + accents.at(it.accent)
    } else if kind == "overline" {
      say(it.body) + words.bar
    } else if kind == "root" {
      words.root + " " + whole(it.radicand)
    } else if kind == "mat" {
      words.matrix + " " + it.rows.map(row => "(" + listed(row) + ")").join(", ")
    } else if kind == "vec" {
      words.matrix + " " + it.children.map(part => "(" + say(part).trim() + ")").join(", ")
    } else if kind == "op" {
      say(it.text)
    } else if kind == "styled" {
      say(it.child)
    } else {
      say(it.body)
    }
    said + " "
  }
  let line = say(formula).split().join(" ").replace(regex("( [,;])*( ;)"), ";")
  line.replace(regex("\( | [),]"), found => found.text.trim())
}
