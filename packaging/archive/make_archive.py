"""Packs a build on Debian with all that it loads but glibc, and with their licences."""

import argparse
import platform
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent
# None draws with OpenGL, so the system's graphics drivers never meet the bundled libraries.
PLUGINS = (
    "iconengines/libqsvgicon.so",
    "imageformats/*.so",
    "platforminputcontexts/*.so",
    "platforms/libqoffscreen.so",
    "platforms/libqxcb.so",
)
CERTIFICATES = Path("/usr/share/ca-certificates/mozilla")


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def files_of(package: str, pattern: str) -> list[Path]:
    listed = output("dpkg-query", "--listfiles", package).splitlines()
    return [Path(line) for line in listed if re.search(pattern, line)]


def libraries_of(binaries: Iterable[Path]) -> dict[str, Path]:
    """By the names that they are loaded under."""
    listing = output("ldd", *binaries)
    if missing := re.findall(r"(\S+) => not found", listing):
        raise SystemExit(f"These libraries are missing: {' '.join(sorted(set(missing)))}")
    glibc = {path.name for path in files_of("libc6", r"\.so")}
    found = re.findall(r"(\S+) => (/.+) \(0x", listing)
    return {name: Path(path).resolve() for name, path in found if Path(name).name not in glibc}


def packages_of(files: Iterable[Path]) -> dict[Path, str]:
    owners = {}
    for listing in Path("/var/lib/dpkg/info").glob("*.list"):
        for line in listing.read_text().splitlines():
            # dpkg knows some files by their place before /lib became a link into /usr.
            owners[re.sub("^/lib/", "/usr/lib/", line)] = listing.stem
    try:
        return {file: owners[str(file)] for file in files}
    except KeyError as file:
        raise SystemExit(f"{file} is of no Debian package, so its licence is unknown.") from None


def add_licences(bundled: dict[Path, Path], prefix: Path) -> None:
    """`bundled` gives the original of each file within `prefix`."""
    folder = prefix / "share/doc/ads/licences"
    # The packages' notices refer to these for the long texts.
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    owners = packages_of(bundled.values())
    form = "${Package}\t${Version}\t${source:Package}\t${source:Version}"
    about = {it: output("dpkg-query", "-W", "-f", form, it) for it in set(owners.values())}
    for name in {package.partition(":")[0] for package in about}:
        shutil.copyfile(f"/usr/share/doc/{name}/copyright", folder / f"{name}.txt")
    rows = sorted(f"{to.relative_to(prefix)}\t{about[owners[of]]}" for to, of in bundled.items())
    header = "file\tpackage\tversion\tsource package\tsource version"
    (folder / "index.tsv").write_text("\n".join([header, *rows, ""]))


def fill(prefix: Path, build: Path) -> None:
    output("cmake", "--install", build, "--strip", "--prefix", prefix)
    shutil.rmtree(prefix / "share/lintian")
    (prefix / "libexec").mkdir()
    program = (prefix / "bin/ads").rename(prefix / "libexec/ads")
    shutil.copy(HERE / "ads", prefix / "bin")
    shutil.copy(HERE / "qt.conf", prefix / "libexec")
    shutil.copy(HERE / "fonts.conf", prefix / "share/ads")

    libraries = prefix / "lib/ads"
    own = [program, libraries / "libads_nn.so", (prefix / "lib/libads.so").resolve()]
    qt = files_of("qt6-qpa-plugins", "/plugins$")[0]
    plugins = [plugin for pattern in PLUGINS for plugin in qt.glob(pattern)]
    code = {libraries / "plugins" / plugin.relative_to(qt): plugin for plugin in plugins}
    code |= {libraries / name: path for name, path in libraries_of(own + plugins).items()}
    fonts = files_of("fonts-inter", r"/Inter-\w+\.otf$") + files_of("fonts-dejavu-core", r"\.ttf$")
    bundled = code | {prefix / "share/ads/fonts" / font.name: font for font in fonts}
    for copy, original in bundled.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)
    for binary in (*own, *code):
        up = "../" * (len(binary.relative_to(prefix).parts) - 1)
        # An RPATH outranks LD_LIBRARY_PATH, as a RUNPATH does not.
        output("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{up}lib/ads", binary)

    # Not this machine's own bundle, which may trust more than Debian does.
    certificates = sorted(CERTIFICATES.glob("*.crt"))
    bundle = prefix / "share/ads/ca-certificates.crt"
    bundle.write_text("\n".join(file.read_text() for file in certificates))
    add_licences(bundled | {bundle: certificates[0]}, prefix)


def for_anyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="CMake's build folder")
    parser.add_argument("out", type=Path, help="the folder for the archive")
    options = parser.parse_args()
    version = output(options.build / "bin/ads", "--version").split()[1]
    name = f"ads-{version}-linux-{platform.machine()}"
    with tempfile.TemporaryDirectory(dir=options.out) as work:
        prefix = Path(work, name).resolve()
        fill(prefix, options.build)
        # Every tar reads gzip, and its higher levels take several times as long to save a tenth.
        packed = Path(work, f"{name}.tar.gz")
        with tarfile.open(packed, "w:gz", compresslevel=1) as archive:
            archive.add(prefix, name, filter=for_anyone)
        packed.replace(options.out / packed.name)


if __name__ == "__main__":
    main()
