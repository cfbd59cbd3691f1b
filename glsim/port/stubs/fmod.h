// The part of FMOD that glsim's sound engine can stand in for.
#pragma once
#pragma clang system_header

#define FMOD_VERSION 0x00011008
extern "C++" {
using FMOD_RESULT = int; using FMOD_MODE = int;
constexpr int FMOD_OK = 0;
constexpr int FMOD_DEFAULT = 0, FMOD_LOOP_OFF = 1, FMOD_LOOP_NORMAL = 2, FMOD_2D = 8,
    FMOD_CREATESTREAM = 128, FMOD_INIT_NORMAL = 0;
const char* FMOD_ErrorString(FMOD_RESULT);
}

namespace FMOD {
class ChannelGroup;
class Sound { public: FMOD_RESULT release(); FMOD_RESULT setMode(FMOD_MODE); };
class Channel {
public:
    FMOD_RESULT isPlaying(bool*); FMOD_RESULT stop();
    FMOD_RESULT setPaused(bool); FMOD_RESULT getPaused(bool*);
    FMOD_RESULT setVolume(float); FMOD_RESULT getVolume(float*); FMOD_RESULT setPitch(float);
};
class System {
public:
    FMOD_RESULT getVersion(unsigned*); FMOD_RESULT init(int, int, void*);
    FMOD_RESULT createSound(const char*, FMOD_MODE, void*, Sound**);
    FMOD_RESULT createStream(const char*, FMOD_MODE, void*, Sound**);
    FMOD_RESULT playSound(Sound*, ChannelGroup*, bool, Channel**);
    FMOD_RESULT update(); FMOD_RESULT close(); FMOD_RESULT release();
};
FMOD_RESULT System_Create(System**);
}
