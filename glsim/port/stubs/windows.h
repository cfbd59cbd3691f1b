// The few Windows calls that beginners' programs make.
#pragma once
#pragma clang system_header

#define TRUE 1
#define FALSE 0
extern "C++" {
using DWORD = unsigned long; using UINT = unsigned; using BOOL = int; using BYTE = unsigned char;
void Sleep(DWORD); DWORD GetTickCount(); unsigned long long GetTickCount64(); DWORD timeGetTime();
short GetAsyncKeyState(int); BOOL Beep(DWORD, DWORD);
template <class A, class B> auto max(A a, B b) -> decltype(a + b);
template <class A, class B> auto min(A a, B b) -> decltype(a + b);
}
