// Package parquet reads and writes Parquet files. It reads with parquetfile and writes with parquet-go. It may also use
// connect, locate, model and value, but no other format.
package parquet
