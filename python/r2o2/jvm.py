"""Owns the process's one JVM, which starts on first use."""

import atexit
import functools
import gc
import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from r2o2 import archive, jvm_locator
from r2o2.errors import (
    BadInputError,
    InconsistentOntologyError,
    JavaUnavailableError,
    MemoryLimitError,
    NoAnswerError,
    TimeLimitError,
)

JAR_DIRECTORY = Path(__file__).parent / "jars"
MIN_HEAP_MB = 64
OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
"""The environment variables from which every JVM reads options."""
_EXIT_TIMEOUT_S = 0.2

# The OWL API walks nested expressions recursively. Only the pages that are touched cost memory.
# On Windows, CPython refuses a stack size of 256 MiB or more.
_STACK_BYTES = 255 << 20
# An option that selects a garbage collector, or a file of options that may select one.
_COLLECTOR_OPTION = re.compile(r"-XX:(\+Use\w+GC\b|Flags=|VMOptionsFile=)")
_BAD_INPUT_EXCEPTIONS = {
    "org.r2o2.UnsupportedOntologyException",
    "org.r2o2.io.BadInputException",
    "org.r2o2.ranking.ModelException",
}
_NO_ANSWER_EXCEPTIONS = {
    "org.r2o2.NoAnswerException",
    "org.r2o2.ranking.ModelsUnavailableException",
}

_ready = threading.Event()
_exits_without_shutdown = threading.Event()
_start_lock = threading.Lock()
_stack_size_lock = threading.RLock()
_active_threads: set[threading.Thread] = set()


def get_classpath() -> list[Path]:
    """Return R2O2's jars and their dependencies, in a fixed order."""
    jars = sorted(JAR_DIRECTORY.glob("*.jar"), key=_get_search_order)
    if not jars:
        raise JavaUnavailableError("R2O2's Java part is not built: run ./build.sh")
    return jars


def _get_search_order(jar: Path) -> tuple[bool, str]:
    """Java opens jars in order until it finds a class, so the most used come first."""
    return not jar.name.startswith(("r2o2-", "owlapi-")), jar.name


@functools.cache
def get_archive_path() -> Path:
    return archive.get_archive_path(jvm_locator.find_jvm_library(), get_classpath())


def start_jvm(*options: str, jars: Sequence[Path] = ()) -> None:
    """Start the JVM unless it runs already. A running JVM's options cannot change.

    `jars` replaces R2O2's class path.
    """
    if _ready.is_set():
        return
    import jpype

    with _start_lock:
        if _ready.is_set():
            return
        jar_paths = [str(jar) for jar in jars or get_classpath()]
        if jpype.isJVMStarted():
            _attach_to_jvm(jar_paths)
        else:
            library = jvm_locator.find_jvm_library()
            try:
                with _discard_new_gc_callbacks():
                    jpype.startJVM(
                        *jvm_locator.ACCESS_OPTIONS,
                        *([] if jars else archive.get_jvm_options(get_archive_path())),
                        # Java limits the main thread's stack to this, and NumPy crashes with 1 MB.
                        "-Xss8m",
                        *options,
                        "-Xrs",  # Ctrl-C and SIGTERM are for Python to handle.
                        jvmpath=str(library),
                        classpath=jar_paths,
                        convertStrings=False,
                        interrupt=False,
                    )
            except (OSError, RuntimeError) as error:
                raise JavaUnavailableError(
                    f"cannot start the Java in {library} ({error}): check its options, "
                    f"including {' and '.join(OPTION_VARIABLES)}, "
                    f"or {jvm_locator.describe_remedy()}"
                ) from error
        atexit.register(_await_threads)  # Runs before JPype's handler: the order is LIFO.
        _ready.set()


@contextmanager
def _discard_new_gc_callbacks() -> Iterator[None]:
    """JPype's callback collects Java's whole heap whenever the process has grown, for seconds.

    That frees Python objects that only Java refers to, and R2O2 passes none.
    """
    callbacks, was_enabled = list(gc.callbacks), gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.callbacks[:] = callbacks
        if was_enabled:
            gc.enable()


def _await_threads() -> None:
    """JPype aborts the process if a thread uses it while Java shuts down."""
    import jpype.config

    for thread in list(_active_threads):
        if thread.is_alive():
            thread.join(_EXIT_TIMEOUT_S)
    if _active_threads:
        jpype.config.onexit = False


def start_java(*, heap_mb: int | None = None, options: Sequence[str] = ()) -> None:
    """Start Java with these settings, which must come before any other use of it.

    The default heap is a quarter of the machine's memory.
    """
    import jpype

    if jpype.isJVMStarted():
        raise RuntimeError("Java is already running, so heap_mb and options cannot change")
    if heap_mb is not None and heap_mb < MIN_HEAP_MB:
        raise BadInputError(f"heap_mb must be {MIN_HEAP_MB} MB or more, not {heap_mb}")
    start_jvm(*([] if heap_mb is None else [f"-Xmx{heap_mb:d}m"]), *options)


def _attach_to_jvm(jars: list[str]) -> None:
    """Use a JVM that another library started, unless it has another OWL API."""
    import jpype

    if (version := jpype.getJVMVersion()[0]) < jvm_locator.MIN_JAVA_VERSION:
        raise JavaUnavailableError(
            f"another library has started Java {version}, and R2O2 needs "
            f"{jvm_locator.MIN_JAVA_VERSION} or later: set JAVA_HOME, "
            "or use R2O2 in another process"
        )
    loader = jpype.JClass("java.lang.ClassLoader").getSystemClassLoader()
    if loader.getResource("org/r2o2/R2O2Reasoner.class") is not None:
        return
    with suppress(TypeError):  # JPype raises this for a missing class.
        jpype.JClass("org.semanticweb.owlapi.model.OWLOntology")
        raise JavaUnavailableError(
            "another library has started Java with its own OWL API: use R2O2 in another process"
        )
    for jar in jars:
        jpype.addClassPath(jar)


def _record_fork() -> None:
    global _forked
    _forked = _forked or _ready.is_set()


def check_not_forked() -> None:
    """A forked process has none of the JVM's threads, so a call into it would hang."""
    if _forked:
        raise JavaUnavailableError(
            "Java does not survive a fork: use multiprocessing's start method 'spawn'"
        )


_forked = False
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_record_fork)


def start_dedicated_jvm(
    heap_mb: int | None = None,
    *options: str,
    jars: Sequence[Path] = (),
    collector: str = "Parallel",
) -> None:
    """Start the JVM of a process that exists only to run R2O2. A user's collector has priority."""
    variables = (os.environ.get(name, "") for name in OPTION_VARIABLES)
    # The JVM does not start if two collectors are selected.
    user_selects_collector = any(map(_COLLECTOR_OPTION.search, [*variables, *options]))
    start_jvm(
        "-XX:MaxRAMPercentage=50" if heap_mb is None else f"-Xmx{heap_mb}m",
        # Maximise throughput; pause times are irrelevant.
        *([] if user_selects_collector else [f"-XX:+Use{collector}GC"]),
        "-XX:-UsePerfData",  # It would leave a file behind if the process were killed.
        "-XX:+DisplayVMOutputToStderr",
        *options,
        jars=jars,
    )
    # Some reasoners print to standard output, which is reserved for results.
    system = load_java_class("java.lang.System")
    system.setOut(system.err)


def describe_start_failure(*other_variables: str) -> str:
    """The message after a dedicated JVM has printed its own error and ended its process."""
    variables = ", ".join([*other_variables, *OPTION_VARIABLES])
    return f"Java did not start; check --memory and the variables {variables}"


def is_running() -> bool:
    """Return whether the JVM has started, without importing JPype."""
    return _ready.is_set()


def load_java_class(name: str) -> Any:
    """The Java class with this qualified name."""
    import jpype

    start_jvm()
    return jpype.JClass(name)


def to_java_path(path: Path) -> Any:
    path_class, absolute_path = load_java_class("java.nio.file.Path"), path.absolute()
    if str(absolute_path).isascii():  # as_uri imports urllib.request, which takes 20 ms.
        return path_class.of(str(absolute_path))
    # A URI encodes the path's exact bytes, which a Java string cannot do in every locale.
    return path_class.of(load_java_class("java.net.URI")(absolute_path.as_uri()))


def skip_thread_detaching() -> None:
    """For a process that never shuts the JVM down. The first detachment takes 10 ms."""
    _exits_without_shutdown.set()


def start_thread(task: Callable[[], object]) -> threading.Thread:
    """Run `task` on a daemon thread whose stack is deep enough for Java's recursion."""

    def run_and_detach() -> None:
        try:
            task()
        finally:
            # On exit the JVM waits 0.3 s for any thread that is still attached to it.
            if is_running() and not _exits_without_shutdown.is_set():
                with suppress(RuntimeError):  # The JVM is already shutting down.
                    load_java_class("java.lang.Thread").detach()
            _active_threads.discard(threading.current_thread())

    with _stack_size_lock:
        previous_size = threading.stack_size(_STACK_BYTES)
        try:
            thread = threading.Thread(target=run_and_detach, daemon=True)
            _active_threads.add(thread)
            thread.start()
        finally:
            threading.stack_size(previous_size)
    return thread


@contextmanager
def translate_java_errors() -> Iterator[None]:
    """Raise Java's exceptions as those of `r2o2.errors`, which need no JVM to be handled."""
    import jpype

    try:
        yield
    except jpype.JException as error:
        raise _translate_exception(error) from None


def _translate_exception(error: Any) -> Exception:
    # JPype names the Python classes after the Java ones, so this allocates nothing on a full heap.
    class_names = {base_class.__name__ for base_class in type(error).__mro__}
    if "java.lang.OutOfMemoryError" in class_names:
        return MemoryLimitError(
            "Java ran out of memory; allow more, as in --memory 8G or r2o2.start_java(heap_mb=8192)"
        )
    if "org.semanticweb.owlapi.reasoner.InconsistentOntologyException" in class_names:
        return InconsistentOntologyError("the ontology is inconsistent")
    if "org.semanticweb.owlapi.reasoner.TimeOutException" in class_names:
        return TimeLimitError("no answer within the time limit")
    if class_names & _NO_ANSWER_EXCEPTIONS:
        return NoAnswerError(str(error.getMessage()))
    if class_names & _BAD_INPUT_EXCEPTIONS:
        return BadInputError(str(error.getMessage()))
    return NoAnswerError(str(error.toString()))
