planted <- generate_network("blocks", sizes = c(15, 15), within = 0.5, between = 0.1, seed = 1)
adjacency <- as.matrix(planted)
web <- rbind(
  a = c(v = 9, w = 4, x = 0, y = 1, z = 0), b = c(3, 0, 5, 0, 2), c = c(0, 2, 0, 7, 1),
  d = c(1, 0, 0, 0, 3)
)

rows_of <- function(x, ...) as.data.frame(null_test(x, ..., samples = 99, seed = 1))

value_of <- function(x, metric, ...) unname(summary(measure(x, metric, ...)))

# The command and the example files, which only a checkout has.
in_checkout <- function(...) {
  checkout <- Sys.getenv("NULLNET_CHECKOUT")
  testthat::skip_if(checkout == "", "this is not a checkout")
  file.path(checkout, ...)
}
