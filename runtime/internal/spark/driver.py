"""Runs the jobs of one Mapwright run on Spark.

Mapwright has planned the jobs, and its program computes each partition. This script only passes
blocks of rows between that program and Spark, which shuffles them and retries tasks.
Its one argument is the run's folder.
"""

from __future__ import annotations

import json
import re
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import IO, TypedDict

import pyarrow as pa
from pyspark import SparkFiles, StorageLevel
from pyspark.sql import DataFrame, SparkSession

# A block's exchange, partition and shuffle key, and the size of what follows.
HEADER, HEADER_BYTES = "<iiiI", 16
BLOCKS = "exchange int, partition int, key int, data binary"
BATCH_BYTES = 4 << 20
# A row is a block of about 1 MiB, so Spark must not gather thousands of them.
SETTINGS = {
    "spark.sql.execution.arrow.maxRecordsPerBatch": "16",
    "spark.sql.inMemoryColumnarStorage.batchSize": "16",
    "spark.sql.inMemoryColumnarStorage.compressed": "false",
    "spark.sql.adaptive.enabled": "false",
}
# The exit status with which the program says that the data has an error.
STOP = 3

Batches = Iterable[pa.RecordBatch]


class Input(TypedDict):
    job: int
    exchange: int


class Job(TypedDict):
    number: int
    title: str
    partitions: int
    inputs: list[Input]
    sends: bool


def failure(messages: bytes, status: int) -> RuntimeError:
    lines = messages.decode(errors="replace").strip().splitlines()
    return RuntimeError(" ".join(lines[:3]) or f"the program ended with the status {status}")


def to_batch(blocks: list[tuple[int, int, int, bytes]]) -> pa.RecordBatch:
    types = [pa.int32(), pa.int32(), pa.int32(), pa.binary()]
    columns = [pa.array([block[i] for block in blocks], kind) for i, kind in enumerate(types)]
    return pa.RecordBatch.from_arrays(columns, ["exchange", "partition", "key", "data"])


def read_blocks(stream: IO[bytes]) -> Iterator[pa.RecordBatch]:
    blocks, held = [], 0
    while len(header := stream.read(HEADER_BYTES)) == HEADER_BYTES:
        exchange, partition, key, size = struct.unpack(HEADER, header)
        blocks.append((exchange, partition, key, stream.read(size)))
        held += size
        if held >= BATCH_BYTES:
            yield to_batch(blocks)
            blocks, held = [], 0
    if blocks:
        yield to_batch(blocks)


def run_program(command: list[str], blocks: IO[bytes]) -> Iterator[pa.RecordBatch]:
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(command, stdin=blocks, stdout=subprocess.PIPE, stderr=messages)
        try:
            assert process.stdout is not None
            yield from read_blocks(process.stdout)
            status = process.wait()
        finally:
            process.kill()
        if status != 0:
            messages.seek(0)
            raise failure(messages.read(), status)


def task_of(program: str, folder: str, job: int) -> Callable[[Batches], Batches]:
    def task(batches: Batches) -> Batches:
        local = SparkFiles.getRootDirectory()
        files: dict[int, IO[bytes]] = defaultdict(lambda: tempfile.TemporaryFile(dir=local))
        for batch in batches:
            for exchange, partition, key, data in zip(*(c.to_pylist() for c in batch.columns)):
                file = files[partition]
                if data:
                    file.writelines([struct.pack(HEADER, exchange, partition, key, len(data)), data])
        for partition, file in files.items():
            with file:
                file.flush()
                arguments = ["spark-worker", folder, str(job), str(partition)]
                yield from run_program([SparkFiles.get(program), *arguments], file)

    return task


def blocks_for(spark: SparkSession, job: Job, sent: dict[int, DataFrame]) -> DataFrame:
    count = job["partitions"]
    if not job["inputs"]:
        columns = ["0 exchange", "int(id) partition", "0 key", "binary('') data"]
        return spark.range(count, numPartitions=count).selectExpr(*columns)
    inputs = (sent[each["job"]].where(f"exchange = {each['exchange']}") for each in job["inputs"])
    return reduce(DataFrame.union, inputs).repartition(count, "key")


def may_go_on(program: str, folder: str, job: Job) -> bool:
    command = [program, "spark-worker", folder, str(job["number"])]
    ended = subprocess.run(command, stderr=subprocess.PIPE, check=False)
    if ended.returncode not in (0, STOP):
        raise failure(ended.stderr, ended.returncode)
    return ended.returncode == 0


def run_jobs(spark: SparkSession, folder: str, program: str, jobs: list[Job]) -> None:
    for name, value in SETTINGS.items():
        spark.conf.set(name, value)
    spark.sparkContext.addFile(program)
    sent: dict[int, DataFrame] = {}
    try:
        for job in jobs:
            spark.sparkContext.setJobDescription(job["title"])
            task = task_of(Path(program).name, folder, job["number"])
            blocks = blocks_for(spark, job, sent).mapInArrow(task, BLOCKS)
            if job["sends"]:
                sent[job["number"]] = blocks.persist(StorageLevel.DISK_ONLY)
            blocks.count()
            if not may_go_on(program, folder, job):
                return
    finally:
        for blocks in reversed(sent.values()):
            blocks.unpersist()


def main(folder: str) -> None:
    plan = json.loads(Path(folder, "plan.json").read_bytes())
    try:
        spark = SparkSession.builder.appName(plan["name"]).getOrCreate()
        run_jobs(spark, folder, plan["program"], plan["jobs"])
    except Exception as error:
        # Spark wraps an executor's error in long traces, whose last cause says the most.
        text = str(error).strip() or repr(error)
        causes = re.findall(r"^(?:Caused by: |: )?[\w.]*(?:Error|Exception): (.+)$", text, re.MULTILINE)
        Path(folder, "failure.txt").write_text(causes[-1] if causes else text.splitlines()[0])
        raise


if __name__ == "__main__":
    main(sys.argv[1])
