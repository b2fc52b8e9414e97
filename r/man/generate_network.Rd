\name{generate_network}
\alias{generate_network}
\title{Draw a random network from parameters}
\description{
Draws one network from a model.
}
\usage{
generate_network(model, source = NULL, ...)
}
\arguments{
  \item{model}{A name, such as \code{"gnp"}, \code{"configuration"}, \code{"blocks"} or \code{"graphon"}; or a \link[=fit_blocks]{fit}.}
  \item{source}{Degrees, or a list of out- and in-degrees. For a graphon, a formula as text, a function of \code{x} and \code{y}, or a matrix.}
  \item{\dots}{Any option of the command \code{nullnet generate}, with \code{_} for \code{-}. A wrong name gets the list.}
}
\value{
A network, as from \code{\link{read_network}}. What was planted is in its \code{nodes}; or for overlapping communities, in \code{communities}.
}
\examples{
generate_network("gnm", nodes = 100, edges = 300, seed = 1)
generate_network("graphon", function(x, y) x * y, nodes = 50, seed = 1)
}
