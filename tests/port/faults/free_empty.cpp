#include <iostream>
#include <vector>
using namespace std;

int main() {
    vector<int> queue;
    if (empty(queue)) cout << "nothing\n";
    queue.push_back(4);
    if (!empty(queue)) cout << size(queue) << "\n";
}
