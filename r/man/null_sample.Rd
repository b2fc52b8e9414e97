\name{null_sample}
\alias{null_sample}
\title{Draw networks from a null model}
\description{
Draws networks that keep what the null model holds fixed.
}
\usage{
null_sample(x, null = NULL, samples = 1, seed = NULL, ...)
}
\arguments{
  \item{x}{A network, of any type that \code{\link{read_network}} takes.}
  \item{null}{Its name; \code{"degree"} by default.}
  \item{samples}{How many to draw.}
  \item{seed}{A whole number. Without one, R draws it, so \code{\link{set.seed}} governs the run.}
  \item{\dots}{Any option of the command \code{nullnet sample}, with \code{_} for \code{-}. A wrong name gets the list.}
}
\value{
A list of networks in the type of \code{x}; for a path or for series, as from \code{\link{read_network}}. An importance sample has the attribute \code{log_weight}.
}
\examples{
visits <- rbind(rose = c(bee = 4, fly = 0, moth = 1), lily = c(2, 3, 0))
null_sample(visits, "margins", samples = 2, seed = 1)
}
