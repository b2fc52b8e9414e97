/* nullnet: statistical inference for networks. Start with base.h for the conventions. */
#ifndef NULLNET_NULLNET_H
#define NULLNET_NULLNET_H

#include <nullnet/base.h>
#include <nullnet/degrees.h>
#include <nullnet/fit.h>
#include <nullnet/generate.h>
#include <nullnet/graph.h>
#include <nullnet/io.h>
#include <nullnet/metric.h>
#include <nullnet/null.h>
#include <nullnet/option.h>
#include <nullnet/page.h>
#include <nullnet/pattern.h>
#include <nullnet/random.h>
#include <nullnet/report.h>
#include <nullnet/request.h>
#include <nullnet/sweep.h>
#include <nullnet/table.h>
#include <nullnet/test.h>

#endif
