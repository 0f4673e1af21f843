# shellcheck shell=bash disable=SC2154  # root is learn's constant
# Finds the packages that are missing, and installs them on Debian and Ubuntu.

have() { command -v "$1" >/dev/null; }

# True if the compiler finds any of the headers, looking also where CMake has been told to.
have_header() {
  local header prefix prefixes flags=()
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH-}"
  for prefix in "${prefixes[@]}"; do flags+=(-I "$prefix/include"); done
  for header in "$@"; do
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$header" |
      "${CXX:-c++}" "${flags[@]}" -E -x c++ - >/dev/null 2>&1 && return
  done
  return 1
}

find_llvm() { bash "$root/common/sim/find_llvm.sh"; }
have_boost_context() { have_header boost/context/fiber.hpp; }
have_simulator() { have_boost_context && find_llvm >/dev/null; }

# The simulator takes libcu++ from CUDA 13, or else downloads it when it is first needed.
can_get_libcudacxx() {
  have pip3 || [[ -d ${CUDA_PATH:-/usr/local/cuda}/include/cccl ]] ||
    [[ $("${CUDACXX:-nvcc}" --version 2>/dev/null) == *"release 13."* ]]
}

# 19 is the reference. Ubuntu 22.04 stops at 15, and later systems may start above 19.
llvm_version_on_offer() {
  local version
  for version in 19 {20..25} {18..15}; do
    if apt-cache show "llvm-$version-dev" >/dev/null 2>&1; then
      echo "$version"
      return
    fi
  done
  echo 19
}

# Prints them by their Debian names.
missing_packages() {
  have "${CXX:-c++}" || echo g++
  have cmake || echo cmake
  have ninja || echo ninja-build
  have_header stb/stb_image.h || echo libstb-dev
  have_header cxxopts.hpp || echo libcxxopts-dev
  have_header catch2/catch.hpp catch2/catch_test_macros.hpp || echo catch2
  have_boost_context || echo libboost-context-dev
  find_llvm >/dev/null || printf 'clang-%s\nllvm-%s-dev\n' "$(llvm_version_on_offer)"{,}
  can_get_libcudacxx || echo python3-pip
}

apt_install() {
  local sudo=() answer missing=("$@")
  if ((EUID != 0)); then
    if [[ ! -t 0 ]] || ! have sudo; then return 1; fi
    read -rp "The course needs $*. Install with sudo apt-get? [Y/n] " answer
    [[ $answer =~ ^([Yy]|$) ]] || return 1
    sudo=(sudo)
  fi
  note "Installing $* ..."
  # One unreachable source fails the update, although the others may have all that is needed.
  "${sudo[@]}" apt-get update -qq >&2 || true
  # Only now may apt know which LLVM it has.
  [[ $* != *llvm* ]] || mapfile -t missing < <(missing_packages)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Goes on without the libraries, since CMake can download most of them.
install_missing_packages() {
  local missing
  mapfile -t missing < <(missing_packages)
  ((${#missing[@]} > 0)) || return 0
  if have apt-get && apt_install "${missing[@]}"; then return; fi
  note "Not installed: ${missing[*]}. On Debian and Ubuntu: sudo apt-get install ${missing[*]}"
  if ! have cmake || ! have "${CXX:-c++}"; then fail "the course cannot be built without CMake and a C++ compiler"; fi
}
