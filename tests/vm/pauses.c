/*
 * Preloaded into an upgrade, this holds it still after it renames or removes a file whose path matches $PAUSE_AT.
 * It writes the path into /run/paused, and goes on when that file has gone.
 */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define REAL(function) ((typeof(function) *)dlsym(RTLD_NEXT, #function))

static int pause_after(int failed, const char *path)
{
	regex_t wanted;
	FILE *note;

	if (failed || regcomp(&wanted, getenv("PAUSE_AT"), REG_EXTENDED | REG_NOSUB))
		return failed;
	if (!regexec(&wanted, path, 0, NULL, 0) && (note = fopen("/run/paused", "w"))) {
		fputs(path, note);
		fclose(note);
		while (!access("/run/paused", F_OK))
			usleep(50000);
	}
	regfree(&wanted);
	return 0;
}

int rename(const char *from, const char *to)
{
	return pause_after(REAL(rename)(from, to), to);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
	return pause_after(REAL(renameat)(from_folder, from, to_folder, to), to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned int flags)
{
	return pause_after(REAL(renameat2)(from_folder, from, to_folder, to, flags), to);
}

int unlinkat(int folder, const char *path, int flags)
{
	return pause_after(REAL(unlinkat)(folder, path, flags), path);
}
