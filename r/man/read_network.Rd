\name{read_network}
\alias{read_network}
\alias{nullnet_network}
\alias{as.matrix.nullnet_network}
\alias{as.data.frame.nullnet_network}
\alias{print.nullnet_network}
\title{Read a network}
\description{
Reads a file or an object as the simple graph that the other functions would use.
}
\usage{
read_network(x, ...)

\method{as.matrix}{nullnet_network}(x, ...)

\method{as.data.frame}{nullnet_network}(x, ...)
}
\arguments{
  \item{x}{A path; a matrix, \code{Matrix}, table or data frame; an \code{igraph} or \code{network} object, or an edge list of that package or \pkg{sna}; or what this function returns.}
  \item{\dots}{Options on reading, such as \code{directed}, \code{bipartite}, \code{giant}, \code{threshold}, \code{columns} and \code{attributes}. Every function that takes a network takes these.}
}
\details{
A matrix or a data frame is read as the same table in a file would be: as an adjacency matrix, a
two-mode table, or a row for each edge. Where it could be two of those, an error says which option tells. Nodes without
names are numbered from 1. A factor stands for its labels. \code{NA} is missing, and is not the same as no edge.

A graph object's weights are its edge attribute \code{weight}. The option \code{attributes} takes a path, a data
frame, a vector or a named list of vectors. They go by node if they have names, and otherwise in order.
}
\value{
A list of class \code{nullnet_network}. \code{nodes} is a data frame of \code{name} and any attributes.
\code{edges} has \code{from} and \code{to}, which are rows of that, and any \code{weight}. \code{directed} is logical, and
\code{first_mode} is the number of rows of a two-mode network, or 0. It remembers what was cut from it, so a
test of it is that of its source.
}
\examples{
ties <- data.frame(from = c("ann", "bo", "bo"), to = c("bo", "cy", "di"))
g <- read_network(ties, directed = TRUE)
as.matrix(g)
}
