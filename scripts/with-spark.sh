#!/bin/sh
# Runs a command with the Spark of bin/.spark, which listens only on the loopback address.
set -eu
spark=$(cd "$(dirname "$0")/.." && pwd)/bin/.spark
export PATH="$spark/bin:$PATH" JAVA_HOME="$spark/lib/jvm" PYSPARK_PYTHON="$spark/bin/python"
SPARK_HOME=$(python -c 'import os, pyspark; print(os.path.dirname(pyspark.__file__))')
export SPARK_HOME SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1
exec "$@"
