# Teaches gdb about the simulator: to stop at a fault, and to step one thread of a kernel.
set confirm off
set pagination off
set print thread-events off
set filename-display basename
# The simulator turns these into reports, and some are no fault at all.
handle SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT SIGVTALRM nostop noprint pass
macro define threadIdx sim_built_in_thread_index
macro define blockIdx sim_built_in_block_index
macro define blockDim sim_built_in_block_size
macro define gridDim sim_built_in_grid_size
macro define warpSize 32

python
import os
import re

INDICES = [f"{name}.{axis}" for name in ("threadIdx", "blockIdx") for axis in "xyz"]
own_conditions = {}


def is_in_kernel(frame):
    return "in section sim_device_code" in gdb.execute(f"info symbol {frame.pc()}", to_string=True)


def index_values():
    return [int(gdb.parse_and_eval(index)) for index in INDICES]


def program_frame():
    """The innermost frame whose code is neither the simulator's nor a library's."""
    frame = gdb.newest_frame()
    while frame is not None:
        source = frame.find_sal().symtab
        if source and not gdb.solib_name(frame.pc()) and not re.search(
                r"^/usr/(local/)?(include|lib|bin)/|/sim/(include|libraries)/|/include/c\+\+/", source.fullname()):
            return frame
        frame = frame.older()
    return None


def hold_thread():
    """While one thread steps, the others must run past the breakpoints to reach its barrier."""
    if not gdb.selected_inferior().pid or not is_in_kernel(gdb.selected_frame()):
        return
    same = " && ".join(f"{index} == {value}" for index, value in zip(INDICES, index_values()))
    for point in gdb.breakpoints():
        if point.visible and point.type == gdb.BP_BREAKPOINT:
            own = own_conditions.setdefault(point, point.condition)
            point.condition = f"{same} && ({own})" if own else same


def before_step():
    """A fault is found inside the simulator, so return from there to the program's line first."""
    if gdb.selected_inferior().pid and gdb.newest_frame().name() == "sim_stop_at_fault":
        frame = program_frame()
        if frame is not None:
            frame.newer().select()
            gdb.execute("finish", to_string=True)
    hold_thread()


def release_thread(_event=None):
    while own_conditions:
        point, condition = own_conditions.popitem()
        if point.is_valid():
            point.condition = condition


def without_links(path):
    return os.path.realpath(path[0]).removeprefix(os.getcwd() + "/")


def on_stop(event):
    release_thread()
    points = getattr(event, "breakpoints", [])
    frame = program_frame() if points else None
    if fault_point in points:
        report = gdb.parse_and_eval("*(const char**)&sim_unprinted_fault").string(errors="replace")
        print(re.sub(r"(?m)^.+?(?=:\d+: )", without_links, report), end="")
    if frame is not None and is_in_kernel(frame):
        print("[thread ({},{},{}) of block ({},{},{})]".format(*index_values()))
    if not points and (gdb.newest_frame().name() or "").startswith("entry."):
        print("[the thread has ended, and this is the simulator's code: continue runs the others]")
    if frame is not None and fault_point in points:
        frame.select()
        gdb.execute("frame")


fault_point = gdb.Breakpoint("sim_stop_at_fault", internal=True)
fault_point.silent = True
gdb.events.stop.connect(on_stop)
gdb.events.exited.connect(release_thread)
for headers in ("sim/include/*", "sim/include/*/*"):
    gdb.execute(f"skip -gfile {headers}", to_string=True)
for command in ("next", "step", "until", "advance"):
    gdb.execute(f"define hook-{command}\npython before_step()\nend")
gdb.execute("define hook-finish\npython hold_thread()\nend")
end
