#include "compiler/bake/budget.h"

#include "compiler/os/jobs.h"

void budget_init(budget *made, size_t available, size_t hungriest, uint32_t most_threads) {
    size_t spare = available > hungriest ? available - hungriest : 0;
    *made = (budget){.threads = jobs_affordable(most_threads, spare),
                     .backlog = spare / 8,
                     .total = hungriest + spare / 3};
    made->left = made->total;
    kiln_mutex_init(&made->mutex);
    kiln_condition_init(&made->changed);
}

void budget_destroy(budget *budget) {
    kiln_condition_destroy(&budget->changed);
    kiln_mutex_destroy(&budget->mutex);
}

void budget_take(budget *budget, uint32_t turn, size_t size) {
    kiln_mutex_lock(&budget->mutex);
    while (turn != budget->turn || size > budget->left) {
        kiln_condition_wait(&budget->changed, &budget->mutex);
    }
    budget->turn++;
    budget->left -= size;
    kiln_condition_wake_all(&budget->changed);
    kiln_mutex_unlock(&budget->mutex);
}

void budget_give_back(budget *budget, size_t size) {
    kiln_mutex_lock(&budget->mutex);
    budget->left += size;
    kiln_condition_wake_all(&budget->changed);
    kiln_mutex_unlock(&budget->mutex);
}
