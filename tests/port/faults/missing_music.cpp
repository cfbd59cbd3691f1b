#include "fmod.hpp"
#include <iostream>

int main() {
    FMOD::System* audio = nullptr;
    FMOD::Sound* theme = nullptr;
    FMOD::Channel* line = nullptr;
    FMOD::System_Create(&audio);
    audio->init(8, FMOD_INIT_NORMAL, nullptr);
    audio->createSound("theme.wav", FMOD_LOOP_NORMAL, 0, &theme);
    audio->playSound(theme, 0, false, &line);
    bool on = false;
    line->isPlaying(&on);
    std::cout << (on ? "game starts" : "music over, quit") << "\n";
}
