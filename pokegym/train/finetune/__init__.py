"""Fine-tuning a language model with LoRA: supervised, and then with GRPO."""
