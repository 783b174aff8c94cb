"""Writes into a folder the kinds of file that the corpus lacks, with what nibabel reads back from each."""

import json
import sys
from pathlib import Path

import nibabel as nib
import numpy as np

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
affine = nib.affines.from_matvec(nib.eulerangles.euler2mat(0.3, -0.2, 0.5) @ np.diag([-2, 1.5, 3]), [10, -20, 30])
expected = {}

for version, image_type in [(1, nib.Nifti1Image), (2, nib.Nifti2Image)]:
    for order, order_name in [("<", "little"), (">", "big")]:
        for code in ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8", "c8", "c16"]:
            dtype = np.dtype(order + code)
            data = random.uniform(0 if dtype.kind == "u" else -100, 100, (4, 3, 5, 2))
            if dtype.kind == "c":
                data = data + 1j * data[::-1]
            if dtype.kind == "f":
                data[0, :, 0, 0] = [np.inf, -np.inf, np.nan]
            header = image_type.header_class(endianness=order)
            header.set_data_dtype(dtype)
            image = image_type(data.astype(dtype), None, header)
            (image.set_qform if dtype.itemsize == 4 else image.set_sform)(affine, 1)
            name = f"{version}{order_name}{code}.nii" + (".gz" if dtype.itemsize > 2 else "")
            image.to_filename(folder / name)

            loaded = nib.load(folder / name)
            values = np.asarray(loaded.dataobj)
            value = values[3, 1, 4, 1].item()
            magnitudes = np.abs(values.astype(complex)) if dtype.kind == "c" else values
            finite = magnitudes[np.isfinite(magnitudes)]
            expected[name] = {
                "expect": "load",
                "format": f"NIfTI-{version}",
                "byte_order": order_name,
                "shape": loaded.shape,
                "affine": loaded.affine.tolist(),
                "affine_source": "qform" if dtype.itemsize == 4 else "sform",
                "finite_min": float(finite.min()),
                "finite_max": float(finite.max()),
                "nan_count": int(np.isnan(magnitudes).sum()),
                "probes": [
                    {
                        "voxel": [3, 1, 4, 1],
                        "world_mm": nib.affines.apply_affine(loaded.affine, [3, 1, 4]).tolist(),
                        "value": [value.real, value.imag] if dtype.kind == "c" else value,
                    }
                ],
            }

(folder / "expected.json").write_text(json.dumps(expected))
