# shellcheck shell=bash
# Installs what CI needs beyond the course's own packages, and leaves nvcc on PATH.

packages=(g++ cmake ninja-build libstb-dev libcxxopts-dev catch2 libboost-context-dev clang-19 llvm-19-dev
  git gdb make ccache clang clang-format clang-tidy-22 shellcheck python3 python3-venv mypy
  chromium chromium-driver python3-selenium eslint libomp-19-dev g++-aarch64-linux-gnu qemu-user)
if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]]; then
  # One unreachable source fails the update, although the others may have all that is needed.
  apt-get update -qq || true
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi

# Boost.Context for Arm. It is only unpacked, with lists of its own, so the system gains no architecture.
arm_packages=$PWD/build/arm-packages
if [[ ! -e $arm_packages/usr/lib/aarch64-linux-gnu/libboost_context.a ]]; then
  mkdir -p "$arm_packages/lists/partial"
  apt_for_arm=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Status=/dev/null
    -o "Dir::State::Lists=$arm_packages/lists" -o "Dir::Cache=$arm_packages")
  "${apt_for_arm[@]}" update || true
  env -C "$arm_packages" "${apt_for_arm[@]}" download libboost-context1.74-dev
  dpkg-deb -x "$arm_packages"/libboost-context*.deb "$arm_packages"
fi

PATH=$PATH:/usr/local/cuda/bin
if ! command -v nvcc >/dev/null; then
  # NVIDIA's own wheels are enough to compile and link with.
  /usr/bin/python3 -m venv build/toolkit
  build/toolkit/bin/pip install --quiet 'cuda-toolkit[nvcc,cudart,cccl,crt,nvvm,cublas,curand,nvrtc]==13.0.*'
  toolkit=$(echo "$PWD"/build/toolkit/lib/python3*/site-packages/nvidia/cu13)
  ln -sfn lib "$toolkit/lib64"
  for library in cudart cublas cublasLt nvrtc; do ln -sf "lib$library.so.13" "$toolkit/lib/lib$library.so"; done
  PATH=$toolkit/bin:$PATH
fi
