life: life.c
	mpicc -O2 -o life life.c
