/* The dense kernels against Jacobi's method and plain sums. */
#include "base/sort.h"
#include "fit/dense.h"
#include "fit/square.h"
#include "support/support.h"

constexpr int MOST = 48;

static double product(nn_tall rows, size_t i, size_t j) {
    double sum = 0;
    for (size_t k = 0; k < rows.width; k++)
        sum += (double)nn_row(rows, i)[k] * nn_row(rows, j)[k];
    return sum;
}

/* Returns a sum that every variant must give to the bit. */
static double check_size(const nn_dense_kernels *kernels, size_t rank, size_t nodes) {
    alignas(64) float factor[MOST * MOST] = {}, products[MOST * MOST], spare[3 * MOST];
    nn_tall rows = {factor, rank, nn_dense_width(nodes)},
            gram = {products, rank, nn_dense_width(rank)};
    double slow[MOST * MOST], basis[MOST * MOST] = {}, expected[MOST], values[2 * MOST], total = 0;
    nullnet_random random = stream(rank);
    nullnet_job job;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){}, nullptr));
    for (size_t i = 0; i < rank * nodes; i++)
        nn_row(rows, i / nodes)[i % nodes] = (float)nn_random_normal(&random);
    for (size_t i = 0; i < rank * rank; i++)
        slow[i] = product(rows, i / rank, i % rank);
    nn_diagonalise(slow, basis, rank);
    kernels->column_products(rows, 0, spare);
    double last_pair = spare[nodes - 1];

    kernels->gram(rows, gram, &job);
    kernels->diagonalise(gram, rows, values, spare, &job);
    for (size_t i = 0; i < rank * rank; i++)
        assert_near(product(rows, i / rank, i % rank), i % (rank + 1) ? 0 : values[i / rank], 1e-3);
    kernels->column_products(rows, 0, spare);
    assert_near(spare[nodes - 1], last_pair, 1e-4);
    for (size_t i = 0; i < rank; i++)
        expected[i] = slow[i * (rank + 1)];
    nn_sort_numbers(expected, rank);
    nn_sort_numbers(values, rank);
    for (size_t i = 0; i < rank; i++)
        assert_near(values[i], expected[i], 1e-3);

    kernels->orthonormalise(rows, &job);
    for (size_t i = 0; i < rank * rank; i++) {
        assert_near(product(rows, i / rank, i % rank), i % (rank + 1) == 0, 1e-4);
        total += product(rows, i / rank, i % rank);
    }
    return total;
}

static void every_variant_finds_the_axes_with_the_same_bits(void **state) {
    const size_t sizes[][2] = {{1, 1}, {1, 5}, {2, 2}, {3, 17}, {16, 16}, {17, 33}, {40, MOST}};
    for (size_t i = 0; i < NN_COUNT(sizes); i++) {
        double portable = check_size(nn_get_dense_kernels_portable(), sizes[i][0], sizes[i][1]);
        FOR_EACH_CPU(cpu)
            assert_near(
                check_size(NN_KERNEL_FOR(cpu, nn_get_dense_kernels)(), sizes[i][0], sizes[i][1]),
                portable, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_finds_the_axes_with_the_same_bits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
