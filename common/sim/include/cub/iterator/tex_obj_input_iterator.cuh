// <cub/cub.cuh> includes this. It is left empty, and the simulator refuses its iterator by name.
#pragma once
