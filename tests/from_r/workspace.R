# Writes the files beside it: Rscript workspace.R. Every value is made up.
set.seed(1)
n <- 24
trees <- data.frame(height = round(rnorm(n, 20, 4), 1), girth = round(rnorm(n, 90, 9)),
                    row.names = paste0("tree", 1:n))
attr(trees$girth, "label") <- "Girth at chest height"
trees$species <- factor(rep(c("oak", "elm"), n / 2))
trees$plot <- factor(rep(c(4, 6, 8), n / 3))
trees$felled <- as.Date("2020-01-01") + sample(400, n)
trees$seen <- as.POSIXct("2020-01-01", tz = "UTC") + runif(n, 0, 1e7)
trees$sick <- rep(c(TRUE, FALSE, NA), n / 3)
# As bit64 stores whole numbers, here 103 to 172, in the bits of doubles.
bits <- writeBin(as.vector(rbind(100L + sample(n) * 3L, 0L)), raw(), endian = "little")
trees$cones <- structure(readBin(bits, "double", n, endian = "little"), class = "integer64")
# As haven stores SPSS's variables.
labelled <- c("haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double")
trees$soil <- structure(rep(1:2, each = n / 2) + 0, labels = c(clay = 1, sand = 2), class = labelled)
trees$age <- structure(c(999, -3, round(runif(n - 2, 30, 90))), na_values = 999,
                       na_range = c(-9, -1), class = labelled)
trees$leaf <- matrix(round(runif(2 * n), 2), n, dimnames = list(NULL, c("long", "wide")))
trees$notes <- as.list(1:n)
helper <- function(x) x + 1
fit <- prcomp(trees[1:2])
line <- lm(height ~ girth, trees[1:2])
plain <- as.matrix(trees[1:2])
save(helper, fit, line, trees, plain, file = "workspace.RData")
saveRDS(fit, "prcomp.rds")
