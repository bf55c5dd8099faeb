"""Small Keras models of stock layers, with a fixed batch size and with any."""

import keras
from keras import layers
from notation import spec, stateful

SEQUENCE, IMAGE, VOLUME = (6, 4), (8, 8, 3), (4, 4, 4, 2)


def attention(x):
    x = layers.LayerNormalization()(x + layers.MultiHeadAttention(2, 4)(x, x, use_causal_mask=True))
    return layers.Dense(4, "gelu")(x)


MODELS = {
    "gru": (SEQUENCE, lambda x: layers.GRU(4, return_sequences=True)(x)),
    "encoder-state": (SEQUENCE, lambda x: layers.LSTM(4, return_state=True)(x)[1]),
    "masked-lstm": (SEQUENCE, lambda x: layers.LSTM(4)(layers.Masking()(x))),
    "unrolled-lstm": ((2, 4), lambda x: layers.LSTM(4, unroll=True)(x)),
    "conv-lstm": ((3, 4, 4, 2), lambda x: layers.ConvLSTM2D(2, 2)(x)),
    "transformer": (SEQUENCE, attention),
    "grouped-attention": (SEQUENCE, lambda x: layers.GroupQueryAttention(4, 4, 2)(x, x)),
    "causal-conv": (SEQUENCE, lambda x: layers.GlobalMaxPool1D()(layers.Conv1D(4, 2, padding="causal", dilation_rate=2)(x))),
    "time-distributed": (SEQUENCE, lambda x: layers.TimeDistributed(layers.Dense(2, "mish"))(x)),
    "embedding": ((6,), lambda x: layers.GlobalAveragePooling1D()(layers.Embedding(8, 4, mask_zero=True)(x))),
    "cnn": (IMAGE, lambda x: layers.Dense(2, "softmax")(layers.Flatten()(layers.BatchNormalization()(layers.SeparableConv2D(4, 3, activation="hard_silu")(layers.Rescaling(0.1)(x)))))),
    "decoder": (IMAGE, lambda x: layers.UpSampling2D()(layers.GroupNormalization(2)(layers.Conv2DTranspose(4, 3, 2)(layers.PReLU()(x))))),
    "resized": (IMAGE, lambda x: layers.Dropout(0.1)(layers.CenterCrop(4, 4)(layers.Resizing(6, 6)(x)))),
    "flipped": (IMAGE, lambda x: layers.RandomFlip()(x)),
    "lanczos": (IMAGE, lambda x: layers.UpSampling2D(interpolation="lanczos3")(x)),
    "video": (VOLUME, lambda x: layers.UpSampling3D()(layers.Conv3DTranspose(2, 2)(layers.ZeroPadding3D()(x)))),
    "video-pool": (VOLUME, lambda x: layers.MaxPool3D()(layers.Conv3D(2, 2)(x))),
}


def built(shape, body):
    inputs = keras.Input(shape)
    return keras.Model(inputs, body(inputs))


for name, (shape, body) in MODELS.items():
    for batch in (1, None):
        stateful(f"keras/{name}-{batch or 'any'}", lambda s=shape, b=body: built(s, b), spec(batch, *shape))
