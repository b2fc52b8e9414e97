\name{null_contrast}
\alias{null_contrast}
\title{Test where two groups of networks differ}
\description{
Tests the first group's mean less the second's, by permuting the groups.
}
\usage{
null_contrast(x, groups, metrics = NULL, samples = NULL, seed = NULL, ...,
              subjects = NULL, along = NULL)
}
\arguments{
  \item{x}{A list of networks, a vector of paths, or an array of matrices.}
  \item{groups}{A label for each network; or a data frame, or its path, with the columns \code{file} and \code{group}. Labels that have names go by the names of \code{x}, or its paths. The first group is a factor's first level, or else the first that occurs.}
  \item{metrics}{As for \code{\link{null_test}}, or \code{"nbs"}, with its threshold in \code{t}. A function gets networks whose nodes are numbered.}
  \item{samples}{How many arrangements of the groups to draw, if they are too many to list.}
  \item{seed}{A whole number. Without one, R draws it, so \code{\link{set.seed}} governs the run.}
  \item{\dots}{Any option of the command \code{nullnet contrast}, with \code{_} for \code{-}. A wrong name gets the list.}
  \item{subjects}{For paired data, a label for each network.}
  \item{along}{The array's dimension that has the networks, where its shape leaves doubt.}
}
\value{
A \link[=nullnet_result]{result}.
}
\examples{
set.seed(1)
scans <- lapply(rep(c(0.15, 0.3), each = 5), function(p) generate_network("gnp", nodes = 30, p = p))
null_contrast(scans, rep(c("patient", "control"), each = 5), c("clustering", "efficiency"))
}
