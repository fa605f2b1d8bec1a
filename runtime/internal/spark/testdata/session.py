"""Keeps one session of Spark open, and runs in it each driver's script that a test sends to a socket."""

import runpy
import socket
import sys
import traceback

from pyspark.sql import SparkSession


def serve(path: str) -> None:
    SparkSession.builder.getOrCreate().sparkContext.setLogLevel("WARN")
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(path)
        server.listen()
        while True:
            connection, _ = server.accept()
            with connection, connection.makefile("rw") as stream:
                sys.argv = stream.readline().rstrip("\n").split("\t")
                try:
                    runpy.run_path(sys.argv[0], run_name="__main__")
                    stream.write("done")
                except Exception:
                    stream.write(traceback.format_exc())


serve(sys.argv[1])
