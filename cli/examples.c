/* The examples in each command's help. */
#include <string.h>

#include "cli.h"

static const struct {
    const char *command, *examples;
} EXAMPLES[] = {
    {"test", "  nullnet test network.txt\n"
             "  nullnet test network.txt --null gnm,degree --metric clustering,closeness\n"
             "  nullnet test network.txt.gz --samples 9999 --tail high --seed 7 --json\n"
             "  nullnet test network.txt --sets pathways.gmt --min-p 1e-8\n"
             "  nullnet test web.csv --backbone pairs.csv\n"
             "  nullnet test autumn.csv --against spring.csv\n"
             "  nullnet test first.gml second.gml --report both.html\n"},
    {"contrast",
     "  nullnet contrast scans/*.csv --groups groups.csv --density 0.1\n"
     "  nullnet contrast scans/*.csv --groups groups.csv --metric nbs --t 3.1 --report nbs.html\n"},
    {"measure", "  nullnet measure network.txt\n"
                "  nullnet measure network.txt --metric triangles,diameter,components --csv\n"},
    {"sample",
     "  nullnet sample network.txt --samples 100 --to jsonl\n"
     "  nullnet sample network.txt --null connected --samples 10 --output null.graphml\n"},
    {"generate",
     "  nullnet generate gnp --nodes 1000 --p 0.01\n"
     "  nullnet generate configuration 3,3,2,2,2 --loops no --repeats no\n"
     "  nullnet generate blocks --sizes 50,50 --within 0.3 --between 0.02 --labels blocks.tsv\n"
     "  nullnet generate graphon 'exp(-(x+y))' --nodes 500 --rho 0.05 --output sample.gml\n"
     "  nullnet generate fit saved.json\n"},
    {"degrees", "  nullnet degrees 3,3,2,2 --count\n"
                "  nullnet degrees 2,1,1/1,1,2 --directed --realize\n"
                "  nullnet degrees network.csv --count\n"},
    {"hom", "  nullnet hom C5 network.txt\n"
            "  nullnet hom 0-1,1-2,2-0,2-3 network.txt --induced\n"
            "  nullnet hom K3 'x*y'\n"},
    {"fit", "  nullnet fit blocks network.txt\n"
            "  nullnet fit blocks network.gml --k 2 --attribute party --csv\n"
            "  nullnet fit graphon network.txt --save graphon.json\n"},
    {"compare", "  nullnet compare first.txt second.txt\n"
                "  nullnet compare network.txt 'x*y' --size 5\n"},
    {"convert", "  nullnet convert network.gml --to csv\n"
                "  nullnet convert connectome.txt --density 0.1 --giant --output sparse.graphml\n"},
    {"sweep", "  nullnet sweep gnp --nodes 1000 --vary c=-3:4:15 --report threshold.html\n"
              "  nullnet sweep graphon 'x*y' --vary nodes=20:640:6:log --pattern K3\n"
              "  nullnet sweep pa --nodes 500 --vary degree=1,2,4,8 --metric clustering\n"},
    {"merge", "  nullnet test network.txt --seed 7 --shard 1/2 --save first.json\n"
              "  nullnet test network.txt --seed 7 --shard 2/2 --save second.json\n"
              "  nullnet merge first.json second.json\n"},
    {"report", "  nullnet report run.json\n"},
};

const char *examples_of(const nullnet_command *command) {
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++)
        if (strcmp(EXAMPLES[i].command, command->name) == 0)
            return EXAMPLES[i].examples;
    return "";
}
