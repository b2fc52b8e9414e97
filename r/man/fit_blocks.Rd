\name{fit_blocks}
\alias{fit_blocks}
\alias{fit_overlap}
\alias{fit_graphon}
\title{Fit blocks, overlapping communities or a graphon}
\description{
Fits a stochastic block model, overlapping communities, or a network histogram.
}
\usage{
fit_blocks(x, k = NULL, ...)

fit_overlap(x, k = NULL, ...)

fit_graphon(x, k = NULL, ...)
}
\arguments{
  \item{x}{A network, of any type that \code{\link{read_network}} takes.}
  \item{k}{The number of blocks, or the most communities. By default it is found from the data.}
  \item{\dots}{Any option of the command \code{nullnet fit}, with \code{_} for \code{-}. A wrong name gets the list.}
}
\value{
A \link[=nullnet_result]{result}, with fields such as \code{k}, \code{labels} and \code{matrix}. Blocks are numbered from 0, as in the saved fit.
}
\examples{
g <- generate_network("blocks", sizes = c(20, 20), within = 0.4, between = 0.05, seed = 1)
fit <- fit_blocks(g, seed = 1)
table(found = fit$labels, planted = g$nodes$block)
generate_network(fit, seed = 2)
}
