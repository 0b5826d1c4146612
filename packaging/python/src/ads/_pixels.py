"""From arrays, tensors and PIL images to what the program reads, which decides what they mean.

Neither torch nor PIL is imported for it.
"""

import io
import sys
import warnings
from typing import Any

import numpy
from numpy.typing import NDArray

from ads._errors import InputError

# The program's own, known here so that what is too large is refused before it is converted.
MAX_SIDE = 32_000
MAX_MEGAPIXELS = 200


def is_tensor(value: object) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def _is_pil(value: object) -> bool:
    return "PIL.Image" in sys.modules and isinstance(value, sys.modules["PIL.Image"].Image)


def _check_size(height: int, width: int, name: str) -> None:
    if height * width == 0:
        raise InputError(f"The {name} has no pixels.")
    if max(height, width) > MAX_SIDE or height * width > MAX_MEGAPIXELS * 1e6:
        raise InputError(
            f"The {name} is {width}×{height} pixels, and the limit is {MAX_MEGAPIXELS} "
            f"megapixels and {MAX_SIDE} a side."
        )


def channels_first(tensor: Any, name: str) -> Any:
    """As (C, H, W), from that, (H, W) or a batch of one."""
    shape = tuple(tensor.shape)
    if len(shape) == 2:
        return tensor[None]
    if len(shape) == 4 and shape[0] == 1:
        tensor = tensor[0]
    if tensor.ndim != 3 or tensor.shape[0] not in (1, 3, 4):
        is_batch = len(shape) == 4 and shape[0] > 1
        advice = " For batches, use compare_many(zip(sources, targets))." if is_batch else ""
        raise InputError(
            f"The {name} has shape {shape}, but a tensor is (C, H, W) with 1, 3 or 4 channels."
            + advice
        )
    return tensor


def _of_tensor(tensor: Any, name: str) -> NDArray[Any]:
    tensor = channels_first(tensor, name)
    _check_size(tensor.shape[1], tensor.shape[2], name)
    tensor = tensor.detach().cpu()
    if tensor.is_floating_point() and tensor.element_size() < 4:
        tensor = tensor.float()  # NumPy has no bfloat16.
    return numpy.moveaxis(numpy.asarray(tensor.numpy()), 0, -1)


def _of_pil(image: Any, name: str, is_mask: bool) -> NDArray[Any]:
    from PIL import ImageOps

    _check_size(image.height, image.width, name)
    try:
        image = ImageOps.exif_transpose(image)
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"Cannot read the {name}: {error}.") from error
    if image.mode[0] in "IF1" or (is_mask and image.mode == "P"):
        return numpy.asarray(image)
    transparent = image.mode[-1] in "Aa" and image.mode != "LAB" or "transparency" in image.info
    alpha = image.convert("RGBA").getchannel("A") if transparent else None
    colour = image if is_mask else _in_srgb(image, name)
    if alpha is None:
        return numpy.asarray(colour if colour.mode in ("L", "RGB") else colour.convert("RGB"))
    return numpy.dstack([numpy.asarray(colour.convert("RGBA"))[..., :3], alpha])


def _in_srgb(image: Any, name: str) -> Any:
    if not (profile := image.info.get("icc_profile")):
        return image
    from PIL import ImageCms

    mode = {"L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    try:
        return ImageCms.profileToProfile(
            image.convert(mode),
            io.BytesIO(profile),
            ImageCms.createProfile("sRGB"),
            outputMode="RGB",
        )
    except ImageCms.PyCMSError as error:
        warnings.warn(f"The colour profile of the {name} is ignored: {error}.", stacklevel=2)
        return image


def _array_of(value: object, name: str, is_mask: bool) -> NDArray[Any]:
    """As (H, W) or (H, W, 3 or 4), in its own type."""
    if is_tensor(value):
        array = _of_tensor(value, name)
    elif _is_pil(value):
        array = _of_pil(value, name, is_mask)
    elif hasattr(value, "__array__"):
        array = numpy.asarray(value)
    else:
        advice = " cv2.imread() gives None for a file that it cannot read." if value is None else ""
        raise InputError(
            f"The {name} is of type {type(value).__name__}, not a path, a PIL image, an array or "
            f"a tensor.{advice}"
        )
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim != 2 and array.shape[2:] not in ((3,), (4,)):
        raise InputError(
            f"The {name} has shape {array.shape}, but an array is (H, W) or (H, W, 3 or 4)."
        )
    if array.dtype.kind not in "biuf":
        raise InputError(f"The {name} holds {array.dtype}, not integers or floats.")
    _check_size(array.shape[0], array.shape[1], name)
    return array


def _sent_type(array: NDArray[Any], name: str) -> type[numpy.generic]:
    """One of the program's types that holds these values."""
    if array.dtype.kind == "f":
        return numpy.float32
    if array.dtype.type in (numpy.uint8, numpy.int8, numpy.uint16):
        return array.dtype.type
    low, high = int(array.min()), int(array.max())
    if low < -(2**31) or high >= 2**31:
        raise InputError(
            f"The {name} holds {array.dtype} from {low} to {high}, which is beyond int32."
        )
    return numpy.int32


def _own_copy(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Packed, and safe from what the caller does next to the original."""
    if array.dtype == bool:
        array = numpy.where(array, numpy.uint8(255), numpy.uint8(0))
    packed = numpy.empty(array.shape, _sent_type(array, name))
    if array.ndim == 2 or array.flags.c_contiguous:
        packed[...] = array
        return packed
    # A channel at a time is several times faster than NumPy's own transposing copy.
    for channel in range(array.shape[2]):
        packed[..., channel] = array[..., channel]
    return packed


def image_array(image: object, name: str) -> NDArray[Any]:
    return _own_copy(_array_of(image, name, is_mask=False), name)


def mask_array(mask: object, name: str) -> tuple[NDArray[Any], bool]:
    """With whether 255 is known to be the object. Other masks are read by the rule for files."""
    array = _array_of(mask, name, is_mask=True)
    if array.dtype.kind in "iu":  # These are labels, whatever their type's range.
        low, high = int(array.min()), int(array.max())
        if low >= 0 and high <= 255:
            array = array.astype(numpy.uint8)
        elif low < -(2**31) or high >= 2**31:
            array = array > 0
        elif array.dtype == numpy.int8:
            array = array.astype(numpy.int32)
    return _own_copy(array, name), array.dtype == bool and array.ndim == 2
