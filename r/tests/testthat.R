testthat::test_check("nullnet")
