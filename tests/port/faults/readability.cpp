#include <cmath>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

struct Marker {
    float horizontal = 0, vertical = 0, reach = 1;
    bool touches(Marker& neighbour) {
        return std::sqrt((horizontal - neighbour.horizontal) * (horizontal - neighbour.horizontal) + (vertical - neighbour.vertical) * (vertical - neighbour.vertical)) <= reach + neighbour.reach;
    }
};
struct Coin { int x = 1; void show() { std::cout << "coin " << x << "\n"; } };
struct Gem { int x = 2; void show() { std::cout << "gem " << x << "\n"; } };
struct Chest : Coin, Gem { void show() { std::cout << "chest\n"; } };

struct Tag {
    std::string text = "a";
    std::vector<int> marks;
    std::string& label() { return text; }
};
struct Shelf {
    std::vector<Tag> tags;
    Tag& first() { return tags[0]; }
    void prune() {
        std::vector<Tag> kept;
        for (auto tag : tags)
            if (tag.text != "") kept.push_back(tag);
        tags = kept;
    }
};

int main() {
    Marker a, b;
    std::cout << a.touches(b) << "\n";
    Chest chest;
    chest.show();
    std::vector<Gem*> gems = {new Gem, new Gem};
    std::vector<Coin*> coins = {new Coin};
    gems[0]->x += 5;
    gems[0]->show();
    coins[0]->show();
    Shelf shelf;
    shelf.tags.push_back(Tag());
    for (auto& tag : shelf.tags) tag.label() = "b";
    shelf.prune();
    std::cout << shelf.first().label() << "\n";
    std::map<std::string, int> stock;
    stock["nails"] = 0;
    auto& nails = stock["nails"];
    nails = 3;
    std::cout << stock["nails"] << "\n";
    std::random_device device;
    std::mt19937 engine(device());
    std::uniform_int_distribution<> die(4, 4);
    std::cout << die(engine) << "\n";
}
