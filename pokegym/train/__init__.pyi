from .api import TrainedPolicy as TrainedPolicy
from .api import train as train
from .api import train_grid as train_grid
from .callbacks import Callback as Callback
