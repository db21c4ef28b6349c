# Writes factors.json beside this file: Rscript tests/stored/r/make_factors.R
# The table is made up here, and stored with what stats::varimax and psych make of it.
set.seed(2)
rows <- 60
pattern <- matrix(rnorm(3 * 9, sd = 0.25), 3) + diag(3)[, rep(1:3, 3)] * rep(c(1, -1, 1), each = 9)
values <- matrix(rnorm(rows * 3), rows) %*% pattern + rnorm(rows * 9, sd = 0.7)
values <- round(sweep(values, 2, c(1, 3, 0.5, 2, 1, 4, 2, 1, 1.5), "*") + 20, 2)

turned <- function(kept, scale) {
  fit <- prcomp(values, scale. = scale)
  raw <- unclass(varimax(fit$rotation[, 1:kept] %*% diag(fit$sdev[1:kept]), eps = 1e-15)$loadings)
  raw <- raw[, order(-colSums(raw^2))]
  loadings <- if (scale) raw else raw / apply(values, 2, sd)
  loadings <- apply(loadings, 2, function(column) column * sign(column[which.max(abs(column))]))
  list(
    options = list(components = kept, scale = scale), rotated_loadings = t(loadings),
    rotated_variance = colSums(raw^2), communalities = rowSums(loadings^2)
  )
}
bartlett <- function(table) {
  found <- psych::cortest.bartlett(cor(table), nrow(table))
  list(chi_square = found$chisq, df = found$df, p = found$p.value)
}
few <- values[1:12, 1:4]  # so that the p-value is not all but zero

results <- list(
  versions = sapply(c("base", "psych"), function(p) format(packageVersion(p)), simplify = FALSE),
  values = values,
  turned = list(turned(2, TRUE), turned(3, TRUE), turned(5, TRUE), turned(3, FALSE)),
  kmo = psych::KMO(values)$MSA, bartlett = bartlett(values), bartlett_of_few = bartlett(few),
  principal_axis = psych::fa(values, 3, fm = "pa", rotate = "none", min.err = 1e-12, max.iter = 1000)$communality
)
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
jsonlite::write_json(results, file.path(here, "factors.json"), digits = I(12), auto_unbox = TRUE)
