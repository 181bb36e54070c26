"""A csv file, a workbook or a data frame becomes named columns of cells."""
