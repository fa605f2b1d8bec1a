#!/bin/sh
# Installs Spark, Java and the linters for Python from conda-forge into bin/.spark. Only `make test-spark` uses them.
set -eu
cd "$(dirname "$0")/.."

if [ -x bin/.spark/bin/spark-submit ]; then
	exit 0
fi
if ! command -v micromamba >/dev/null; then
	echo "The tests on Spark need micromamba, to install Spark with." >&2
	exit 1
fi
micromamba create --yes --quiet --prefix "$PWD/bin/.spark" --channel conda-forge \
	python=3.12 pyspark pyarrow pandas openjdk=17 ruff mypy
