// The heap, random bits and text, which commands and libraries both need on Windows.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// It needs windows.h first.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include "../process.h"

// Pieces that touch can be joined when they are empty, so they are committed from one large reservation.
int64_t xo_claim_from(struct XoHeap* heap, size_t size) {
  const size_t overread = 8;
  if (size + overread > heap->left) {
    size_t reserved = (size_t)1 << 36;
    while (reserved > size + overread &&
           !(heap->wanted = (uintptr_t)VirtualAlloc(NULL, reserved, MEM_RESERVE, PAGE_READWRITE)))
      reserved /= 2;
    if (reserved <= size + overread) return 0;
    heap->next = (char*)heap->wanted;
    heap->left = reserved;
  }
  if (!VirtualAlloc(heap->next, size + overread, MEM_COMMIT, PAGE_READWRITE)) return 0;
  heap->next += size;
  heap->left -= size;
  return (int64_t)(heap->next - size);
}

int64_t xo_open_heap(struct XoHeap* heap) {
  const int64_t area = xo_claim_from(heap, XO_RUNTIME_AREA);
  return area == 0 ? 0 : area + XO_RUNTIME_AREA;
}

static ULONGLONG xo_recent_until;

// The heap's pages are as large as the system's.
void xo_give_back(int64_t address, int64_t size) {
  const int64_t page = 4096;
  const int64_t start = (address + page - 1) / page * page;
  const int64_t end = (address + size) / page * page;
  if (start < end && VirtualFree((void*)start, end - start, MEM_DECOMMIT) &&
      !VirtualAlloc((void*)start, end - start, MEM_COMMIT, PAGE_READWRITE))
    abort();
  xo_recent_until = GetTickCount64() + 2000;
}

int64_t xo_gave_back_lately(void) {
  return GetTickCount64() <= xo_recent_until;
}

int64_t xo_random_bits(void) {
  unsigned halves[2];
  if (rand_s(&halves[0]) != 0 || rand_s(&halves[1]) != 0) abort();
  return (int64_t)((uint64_t)halves[0] << 32 | halves[1]);
}

// The caller frees it.
static char* xo_to_utf8(const wchar_t* wide) {
  const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char* text = malloc(size);
  if (!text) abort();
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}
