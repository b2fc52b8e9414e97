#include "page/works.h"

const nn_work NN_WORKS[] = {
    {"nodf", "Almeida-Neto et al. 2008",
     "Almeida-Neto M, Guimarães P, Guimarães PR, Loyola RD, Ulrich W (2008). A consistent metric "
     "for nestedness analysis in ecological systems: reconciling concept and measurement. Oikos "
     "117, 1227-1239."},
    {"weighted-nodf", "Almeida-Neto and Ulrich 2011",
     "Almeida-Neto M, Ulrich W (2011). A straightforward computational approach for measuring "
     "nestedness using quantitative matrices. Environmental Modelling & Software 26, 173-178."},
    {"overlap", "Arora et al. 2012",
     "Arora S, Ge R, Sachdeva S, Schoenebeck G (2012). Finding overlapping communities in social "
     "networks: toward a rigorous approach. ACM Conference on Electronic Commerce, 37-54."},
    {"pa", "Barabási and Albert 1999",
     "Barabási A-L, Albert R (1999). Emergence of scaling in random networks. Science 286, "
     "509-512."},
    {"barber-modularity", "Barber 2007",
     "Barber MJ (2007). Modularity and community detection in bipartite networks. Physical Review "
     "E 76, 066102."},
    {"fdr", "Benjamini and Hochberg 1995",
     "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate. Journal of the Royal "
     "Statistical Society B 57, 289-300."},
    {"chain", "Besag and Clifford 1989",
     "Besag J, Clifford P (1989). Generalized Monte Carlo significance tests. Biometrika 76, "
     "633-642."},
    {"stop-early", "Besag and Clifford 1991",
     "Besag J, Clifford P (1991). Sequential Monte Carlo p-values. Biometrika 78, 301-304."},
    {"importance", "Blitzstein and Diaconis 2011",
     "Blitzstein J, Diaconis P (2011). A sequential importance sampling algorithm for generating "
     "random graphs with prescribed degrees. Internet Mathematics 6, 489-522."},
    {"h2", "Blüthgen et al. 2006",
     "Blüthgen N, Menzel F, Blüthgen N (2006). Measuring specialization in species interaction "
     "networks. BMC Ecology 6, 9."},
    {"curveball", "Carstens et al. 2018",
     "Carstens CJ, Hamann M, Meyer U, Penschuck M, Tran H, Wagner D (2018). Parallel and "
     "I/O-efficient randomisation of massive networks using global curveball trades. European "
     "Symposium on Algorithms, LIPIcs 112, 11."},
    {"two-mode-importance", "Chen et al. 2005",
     "Chen Y, Diaconis P, Holmes SP, Liu JS (2005). Sequential Monte Carlo methods for statistical "
     "analysis of tables. Journal of the American Statistical Association 100, 109-120."},
    {"chung-lu", "Chung and Lu 2002",
     "Chung F, Lu L (2002). Connected components in random graphs with given expected degree "
     "sequences. Annals of Combinatorics 6, 125-145."},
    {"rich-club", "Colizza et al. 2006",
     "Colizza V, Flammini A, Serrano MA, Vespignani A (2006). Detecting rich-club ordering in "
     "complex networks. Nature Physics 2, 110-115."},
    {"splitting", "Dau and Chopin 2022",
     "Dau HD, Chopin N (2022). Waste-free sequential Monte Carlo. Journal of the Royal Statistical "
     "Society B 84, 114-148."},
    {"propagation block-evidence recovery", "Decelle et al. 2011",
     "Decelle A, Krzakala F, Moore C, Zdeborová L (2011). Asymptotic analysis of the stochastic "
     "block model for modular networks and its algorithmic applications. Physical Review E 84, "
     "066106."},
    {"gnm", "Erdős and Rényi 1959",
     "Erdős P, Rényi A (1959). On random graphs I. Publicationes Mathematicae Debrecen 6, "
     "290-297."},
    {"directed-clustering", "Fagiolo 2007",
     "Fagiolo G (2007). Clustering in complex directed networks. Physical Review E 76, 026107."},
    {"switch configuration", "Fosdick et al. 2018",
     "Fosdick BK, Larremore DB, Nishimura J, Ugander J (2018). Configuring random graph models "
     "with fixed degree sequences. SIAM Review 60, 315-355."},
    {"gnp", "Gilbert 1959",
     "Gilbert EN (1959). Random graphs. Annals of Mathematical Statistics 30, 1141-1144."},
    {"matched proximity", "Guney et al. 2016",
     "Guney E, Menche J, Vidal M, Barabási AL (2016). Network-based in silico drug efficacy "
     "screening. Nature Communications 7, 10331."},
    {"dyads", "Holland and Leinhardt 1976",
     "Holland PW, Leinhardt S (1976). Local structure in social networks. Sociological Methodology "
     "7, 1-45."},
    {"holm", "Holm 1979",
     "Holm S (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal "
     "of Statistics 6, 65-70."},
    {"relabel", "Hubert and Schultz 1976",
     "Hubert L, Schultz J (1976). Quadratic assignment as a general data analysis strategy. "
     "British Journal of Mathematical and Statistical Psychology 29, 190-241."},
    {"small-world weighted-small-world", "Humphries and Gurney 2008",
     "Humphries MD, Gurney K (2008). Network 'small-world-ness': a quantitative method for "
     "determining canonical network equivalence. PLoS ONE 3, e0002051."},
    {"blocks", "Karrer and Newman 2011",
     "Karrer B, Newman MEJ (2011). Stochastic blockmodels and community structure in networks. "
     "Physical Review E 83, 016107."},
    {"local-efficiency weighted-efficiency", "Latora and Marchiori 2001",
     "Latora V, Marchiori M (2001). Efficient behavior of small-world networks. Physical Review "
     "Letters 87, 198701."},
    {"hom hom-density", "Lovász 2012",
     "Lovász L (2012). Large Networks and Graph Limits. American Mathematical Society."},
    {"set-distance separation", "Menche et al. 2015",
     "Menche J, Sharma A, Kitsak M, Ghiassian SD, Vidal M, Loscalzo J, Barabási AL (2015). "
     "Uncovering disease-disease relationships through the incomplete interactome. Science 347, "
     "1257601."},
    {"triads motifs4 graphlets3 graphlets4", "Milo et al. 2004",
     "Milo R, Itzkovitz S, Kashtan N, Levitt R, Shen-Orr S, Ayzenshtat I, Sheffer M, Alon U "
     "(2004). Superfamilies of evolved and designed networks. Science 303, 1538-1542."},
    {"assortativity", "Newman 2002",
     "Newman MEJ (2002). Assortative mixing in networks. Physical Review Letters 89, 208701."},
    {"attribute-assortativity numeric-assortativity", "Newman 2003",
     "Newman MEJ (2003). Mixing patterns in networks. Physical Review E 67, 026126."},
    {"graphon", "Olhede and Wolfe 2014",
     "Olhede SC, Wolfe PJ (2014). Network histograms and universality of blockmodel approximation. "
     "PNAS 111, 14722-14727."},
    {"weighted-clustering weighted-transitivity", "Onnela et al. 2005",
     "Onnela J-P, Saramäki J, Kertész J, Kaski K (2005). Intensity and coherence of motifs in "
     "weighted complex networks. Physical Review E 71, 065103."},
    {"weighted-rich-club", "Opsahl et al. 2008",
     "Opsahl T, Colizza V, Panzarasa P, Ramasco JJ (2008). Prominence and control: the weighted "
     "rich-club effect. Physical Review Letters 101, 168702."},
    {"chung-lu maximum-entropy", "Park and Newman 2004",
     "Park J, Newman MEJ (2004). Statistical mechanics of networks. Physical Review E 70, 066117."},
    {"margins", "Patefield 1981",
     "Patefield WM (1981). An efficient method of generating random R x C tables with given row "
     "and column totals. Applied Statistics 30, 91-97."},
    {"p-value", "Phipson and Smyth 2010",
     "Phipson B, Smyth GK (2010). Permutation p-values should never be zero. Statistical "
     "Applications in Genetics and Molecular Biology 9, 39."},
    {"spectral", "Rohe et al. 2011",
     "Rohe K, Chatterjee S, Yu B (2011). Spectral clustering and the high-dimensional stochastic "
     "blockmodel. Annals of Statistics 39, 1878-1915."},
    {"strength weighted-modularity", "Rubinov and Sporns 2011",
     "Rubinov M, Sporns O (2011). Weight-conserving characterization of complex functional brain "
     "networks. NeuroImage 56, 2068-2079."},
    {"c-score", "Stone and Roberts 1990",
     "Stone L, Roberts A (1990). The checkerboard score and species distributions. Oecologia 85, "
     "74-79."},
    {"curveball", "Strona et al. 2014",
     "Strona G, Nappo D, Boccacci F, Fattorini S, San-Miguel-Ayanz J (2014). A fast and unbiased "
     "procedure to randomize ecological binary matrices with fixed row and column totals. Nature "
     "Communications 5, 4114."},
    {"clustering", "Watts and Strogatz 1998",
     "Watts DJ, Strogatz SH (1998). Collective dynamics of 'small-world' networks. Nature 393, "
     "440-442."},
    {"max-statistic", "Westfall and Young 1993",
     "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing. Wiley."},
    {"nbs", "Zalesky et al. 2010",
     "Zalesky A, Fornito A, Bullmore ET (2010). Network-based statistic: identifying differences "
     "in brain networks. NeuroImage 53, 1197-1207."},
};
