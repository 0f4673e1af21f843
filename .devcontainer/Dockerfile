FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends \
      ca-certificates git g++ cmake ninja-build libstb-dev libcxxopts-dev catch2 \
      libboost-context-dev clang-19 llvm-19-dev libomp-19-dev python3-pip clangd gnuplot-nox \
    && rm -rf /var/lib/apt/lists/*
