!row = tensor<4xf32>
func.func private @f(!row)
