# shellcheck shell=bash disable=SC2034
# Installing and building, for the other scripts to source. All its output goes to standard error.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

PRODUCT_PACKAGES=(
  ccache cmake g++ ninja-build pkg-config postgresql protobuf-compiler protobuf-compiler-grpc
  libabsl-dev libarchive-dev libboost-math-dev libcli11-dev libcpp-httplib-dev libcsv-dev libeigen3-dev
  libfathom-dev libgrpc++-dev libicu-dev libkainjow-mustache-dev libmd4c-dev libmd4c-html0-dev
  libpqxx-dev libprotobuf-dev libspdlog-dev libssl-dev libtbb-dev
  libtomlplusplus-dev nlohmann-json3-dev prometheus-cpp-dev
)
# A Node.js that came another way will do.
command -v npm >/dev/null || PRODUCT_PACKAGES+=(ca-certificates npm)
TEST_PACKAGES=(chromium fonts-dejavu-core libgtest-dev libgmock-dev fairy-stockfish openssl pgbouncer pgn-extract polyglot
  bzip2 ethereal-chess python3-grpcio python3-protobuf stockfish zip zstd)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Other systems are left to CMake,
# which names what it cannot find.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local installed package missing=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "Installing ${missing[*]}" >&2
  # Debian would create and start a system-wide PostgreSQL, which Tabiya has no use for.
  local setting=/etc/postgresql-common/createcluster.d/tabiya.conf status=0
  as_root install -D -m 644 /dev/stdin "$setting" <<<"create_main_cluster = false"
  {
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || status=$?
  as_root rm -f "$setting"
  return "$status"
}

# build PRESET TARGET [CMAKE_OPTION...]: silent if the target is up to date.
build() {
  local preset=$1 target=$2 directory=$ROOT/build
  shift 2
  [[ $preset == release ]] || directory+=-$preset
  mkdir -p "$directory"
  (
    flock 9 # Two commands may start at once.
    export CCACHE_BASEDIR=$ROOT
    if (($# > 0)) || [[ ! -f $directory/build.ninja ]]; then
      cmake -S "$ROOT" --preset "$preset" --log-level WARNING "$@" >/dev/null || exit
    fi
    # Each compiler takes a gigabyte or so; Ninja's default of two more than the cores gains nothing.
    ninja -C "$directory" -j "$(nproc)" "$target" |
      sed -u -E '/^ninja: (Entering|no work)|Re-checking globbed/d'
  ) </dev/null >&2 9>"$directory/.lock"
}
