# Writes results.json beside this file: Rscript tests/stored/r/make.R
# The tables are made up here, and stored with what FactoMineR and DESeq2 make of them.
set.seed(1)
rows <- 24
signal <- matrix(rnorm(rows * 3), rows) %*% matrix(rnorm(3 * 7), 3)
values <- round(sweep(signal + rnorm(rows * 7, sd = 0.5), 2, c(1, 20, 0.3, 4, 1, 7, 2), "*") + 50, 2)
kind <- factor(c("a", "b", "c")[cut(rank(signal[, 1] + rnorm(rows)), c(0, 5, 13, rows))])
table <- data.frame(values, kind)

pca <- function(scale) {
  fit <- FactoMineR::PCA(table, scale, ncp = 6, quanti.sup = 7, quali.sup = 8, graph = FALSE)
  anova <- function(score) summary(aov(score ~ kind))[[1]][1, "Pr(>F)"]
  list(
    shares = fit$eig[, 2] / 100, scores = t(fit$ind$coord), correlations = t(fit$var$cor),
    contributions = t(fit$var$contrib) / 100, cos2 = t(fit$var$cos2),
    supplementary = fit$quanti.sup$cor[1, ], eta2 = fit$quali.sup$eta2[1, ],
    anova_p = apply(fit$ind$coord, 2, anova),
    correlation_p = apply(fit$ind$coord, 2, function(score) cor.test(score, values[, 7])$p.value)
  )
}

# Some genes have zeros, and an even number have none, so that the median falls between two.
means <- outer(exp(rnorm(6, sd = 0.5)), exp(rnorm(40, 3, 2)))
counts <- matrix(rnbinom(length(means), mu = means, size = 5), 6)
if (sum(colSums(counts == 0) == 0) %% 2) counts[1, which.max(colSums(counts))] <- 0L

results <- list(
  versions = sapply(c("base", "FactoMineR", "DESeq2"), function(p) format(packageVersion(p)), simplify = FALSE),
  values = values, kind = as.character(kind), standardised = pca(TRUE), centred = pca(FALSE),
  counts = counts, size_factors = DESeq2::estimateSizeFactorsForMatrix(t(counts))
)
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
jsonlite::write_json(results, file.path(here, "results.json"), digits = I(12), auto_unbox = TRUE)
