#!/usr/bin/python3
"""Evaluates positions on a Tabiya cluster: evaluate.py HOST:PORT FEN...

Run ./generate first. It needs grpcio and protobuf, a user's token in TABIYA_TOKEN and, for TLS, the
coordinator's authority in TABIYA_TLS_CA.
"""

import os
import pathlib
import sys
from collections.abc import Iterator

import grpc
from tabiya.v1 import jobs_pb2, runs_pb2, runs_pb2_grpc


def connect(address: str) -> grpc.Channel:
    if authority := os.environ.get("TABIYA_TLS_CA"):
        credentials = grpc.ssl_channel_credentials(pathlib.Path(authority).read_bytes())
        return grpc.secure_channel(address, credentials)
    return grpc.insecure_channel(address)


def submission(fens: list[str]) -> Iterator[runs_pb2.SubmitRequest]:
    settings = jobs_pb2.SearchSettings(nodes=100_000)
    yield runs_pb2.SubmitRequest(spec=runs_pb2.RunSpec(evaluate=settings))
    positions = [runs_pb2.InputPosition(fen=fen) for fen in fens]
    yield runs_pb2.SubmitRequest(batch=runs_pb2.InputBatch(positions=positions))
    yield runs_pb2.SubmitRequest(end=True)


def main(address: str, fens: list[str]) -> None:
    token = [("authorization", "Bearer " + os.environ["TABIYA_TOKEN"])]
    with connect(address) as channel:
        runs = runs_pb2_grpc.RunsStub(channel)
        run = runs_pb2.RunId(run=runs.Submit(submission(fens), metadata=token).run.run)
        for progress in runs.Watch(run, metadata=token):
            print(f"{progress.done} of {progress.total}", file=sys.stderr)
        for page in runs.Export(run, metadata=token):
            for record in page.evaluations:
                if record.position.error:
                    print(f"refused: {record.position.error}")
                    continue
                line = record.result.lines[0]
                print(f"{record.position.fen}\t{line.steps}\t{line.white_score:.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
